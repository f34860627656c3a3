package plaindata_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/script/plaindata"
)

func TestAMissingFileNamesTheOneThatWasMeant(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"scripts/pond.lua": {}, "scripts/lake.lua": {}, "sounds/coin.wav": {}}
	for wrong, want := range map[string]string{
		"assets/scripts/pond.lua": `"scripts/pond.lua"`, "scripts/Pond.lua": `"scripts/pond.lua"`, "scripts/lakes.lua": `"scripts/lake.lua"`,
		"coin.wav": `"sounds/coin.wav"`, "hero.png": "hero.png: file does not exist",
	} {
		if _, err := plaindata.ReadFile(files, wrong); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", wrong, err, want)
		}
	}
}
