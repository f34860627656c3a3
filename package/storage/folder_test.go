package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Windows refuses to replace or remove a file that is open. Other systems do not mind.
func TestAFileThatAScannerHoldsIsWaitedFor(t *testing.T) {
	t.Parallel()
	saves := folder{path: t.TempDir()}
	scan := func() {
		file, err := os.Open(saves.filePath("best"))
		if err != nil {
			t.Fatal(err)
		}
		time.AfterFunc(50*time.Millisecond, func() { _ = file.Close() })
	}
	if err := saves.Write("best", []byte("old")); err != nil {
		t.Fatal(err)
	}
	scan()
	err := saves.Write("best", []byte("new"))
	if data, _ := saves.Read("best"); err != nil || string(data) != "new" {
		t.Errorf("after writing, the save is %q: %v", data, err)
	}
	scan()
	err = saves.Delete("best")
	if _, readErr := saves.Read("best"); err != nil || !errors.Is(readErr, fs.ErrNotExist) {
		t.Errorf("deleting gave %v, and then reading %v", err, readErr)
	}
}

func TestDeletingSparesAFolderNamedLikeASave(t *testing.T) {
	t.Parallel()
	saves := folder{path: t.TempDir()}
	inner := filepath.Join(saves.filePath("best"), "photos")
	if err := os.MkdirAll(inner, 0o700); err != nil {
		t.Fatal(err)
	}
	err := saves.Delete("best")
	if _, statErr := os.Stat(inner); err != nil || statErr != nil {
		t.Errorf("deleting gave %v, and then the folder %v", err, statErr)
	}
}
