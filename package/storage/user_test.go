//go:build !js

package storage

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEachGameHasAFolderUnderTheUsersConfig(t *testing.T) {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	games := []string{"demo", "Demo", "../demo", "", "con", "Sunset Coast", "Sunset: Coast", "冒険"}
	for _, game := range games {
		if err := userBackend(game).Write("best", nil); err != nil {
			t.Fatal(err)
		}
	}
	config, _ := os.UserConfigDir()
	if files, _ := filepath.Glob(filepath.Join(config, "jengine", "*", "best.json")); len(files) != len(games) {
		t.Errorf("%d games wrote %q", len(games), files)
	}
}
