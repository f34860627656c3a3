package scaffold

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func wantIgnored(t *testing.T, dir, want string) {
	t.Helper()
	if text, err := os.ReadFile(filepath.Join(dir, ignoreFile)); err != nil || string(text) != want {
		t.Errorf("%s holds %q, want %q: %v", ignoreFile, text, want, err)
	}
}

func TestAUsersIgnoreListGainsWhatItLacks(t *testing.T) {
	t.Parallel()
	for before, added := range map[string]string{
		"":                         "/go.work\n/go.work.sum\n",
		"*.log":                    "\n/go.work\n/go.work.sum\n",
		"*.log\r\n# go.work\r\n":   "/go.work\r\n/go.work.sum\r\n",
		"\ufeffgo.work\n":          "/go.work.sum\n",
		"/go.work.sum\r\n/go.work": "",
	} {
		dir := folderWith(t, filepath.Join(t.TempDir(), "fx"), ignoreFile, before)
		if err := Package(dir, "go", Module{}); err != nil {
			t.Fatal(err)
		}
		wantIgnored(t, dir, before+added)
	}

	dir := folderWith(t, filepath.Join(t.TempDir(), "race"), ignoreFile, "dist/\n")
	if err := Game(dir, "lua", Module{}); err != nil {
		t.Fatal(err)
	}
	wantIgnored(t, dir, "dist/\n/race\n/race.exe\n/go.work\n/go.work.sum\n")
}

func TestARefusalLeavesTheIgnoreListAlone(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, t.TempDir(), ignoreFile, "*.log\n")
	enginetest.Contains(t, Game(folderWith(t, dir, "main.go", "mine"), "go", Module{}), "main.go is there already")
	wantIgnored(t, dir, "*.log\n")

	const utf16 = "\xff\xfea\x00"
	dir = folderWith(t, t.TempDir(), ignoreFile, utf16)
	enginetest.Contains(t, Game(dir, "go", Module{}), ".gitignore is not UTF-8")
	wantIgnored(t, dir, utf16)
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}
