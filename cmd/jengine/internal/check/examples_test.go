package check_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine/cmd/jengine/internal/check"
	"github.com/jengine-go/jengine/internal/projectfile"
)

func TestTheScriptedGamesPassTheProjectCheck(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"breakout", "coral", "sunset", "crown", "virtue", "party", "contraption", "arena", "duel"} {
		folder := filepath.Join("../../../../examples", game)
		dir, err := projectfile.Find(folder)
		if err != nil {
			dir = folder // it has only assets
		}
		for _, finding := range check.Project(os.DirFS(dir), check.Options{}) {
			if finding.Level == check.Fault {
				t.Errorf("%s: %v", game, finding)
			}
		}
	}
}
