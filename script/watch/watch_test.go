package watch_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/script/watch"
)

func TestSavesAreSeen(t *testing.T) {
	t.Parallel()
	dir, saved := t.TempDir(), make(chan string, 100)
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	write := func(name string) {
		must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(os.WriteFile(filepath.Join(dir, name), []byte("x = 1"), 0o644))
	}
	expect := func(want string, allowed string) {
		for t.Helper(); ; {
			select {
			case got := <-saved:
				if got == want {
					return
				} else if got != allowed {
					t.Fatalf("saw %s, want %s", got, want)
				}
			case <-time.After(20 * time.Second):
				t.Fatalf("%s was not seen", want)
			}
		}
	}
	write("old/a.lua")
	write(".git/index")
	w, err := watch.Folder(dir, func(name string, err error) {
		if saved <- name; err != nil {
			t.Error(err)
		}
	})
	must(err)
	defer func() { must(w.Close()) }()

	write(".git/index")
	write("old/a.lua")
	expect("old/a.lua", "")
	write("new/deep/b.lua")
	expect("new/deep/b.lua", "old/a.lua")
	must(os.Rename(filepath.Join(dir, ".git/index"), filepath.Join(dir, "c.lua"))) // as editors save
	expect("c.lua", "new/deep/b.lua")

	must(os.Rename(filepath.Join(dir, "new"), filepath.Join(dir, "moved")))
	expect("moved/deep/b.lua", "c.lua")
	write("moved/deep/d.lua")
	expect("moved/deep/d.lua", "moved/deep/b.lua")
	write("moved/e.lua")
	expect("moved/e.lua", "moved/deep/d.lua")
}

func TestOnlyAFolderCanBeWatched(t *testing.T) {
	t.Parallel()
	if _, err := watch.Folder(filepath.Join(t.TempDir(), "gone"), nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	if _, err := watch.Folder("watch.go", nil); err == nil || !strings.Contains(err.Error(), "it is a file") {
		t.Errorf("a file gave %v", err)
	}
}
