package watch_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine/script/watch"
)

func TestSavesAreSeen(t *testing.T) {
	t.Parallel()
	dir, saved := t.TempDir(), make(chan string, 100)
	write := func(name string) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("x = 1"), 0o644))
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
	must(t, err)
	defer func() { must(t, w.Close()) }()

	write(".git/index")
	write("old/a.lua")
	expect("old/a.lua", "")
	write("new/deep/b.lua")
	expect("new/deep/b.lua", "old/a.lua")
	must(t, os.Rename(filepath.Join(dir, ".git/index"), filepath.Join(dir, "c.lua"))) // as editors save
	expect("c.lua", "new/deep/b.lua")

	must(t, os.Rename(filepath.Join(dir, "new"), filepath.Join(dir, "moved")))
	expect("moved/deep/b.lua", "c.lua")
	write("moved/deep/d.lua")
	expect("moved/deep/d.lua", "moved/deep/b.lua")
	write("moved/e.lua")
	expect("moved/e.lua", "moved/deep/d.lua")
}

func TestAFolderThatIsReplacedIsStillWatched(t *testing.T) {
	t.Parallel()
	for how, takeAway := range map[string]func(dir string) error{
		"moved":   func(dir string) error { return os.Rename(dir, dir+".old") },
		"removed": os.RemoveAll,
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			dir, saved := filepath.Join(t.TempDir(), "rules"), make(chan string, 100)
			must(t, os.CopyFS(dir, fstest.MapFS{"lib/old.lua": {}}))
			w, err := watch.Folder(dir, func(name string, _ error) { saved <- name })
			must(t, err)
			defer func() { must(t, w.Close()) }()

			for _, name := range []string{"lib/first.lua", "lib/second.lua"} {
				must(t, os.CopyFS(dir+".new", fstest.MapFS{name: {}}))
				must(t, os.RemoveAll(dir+".old"))
				must(t, takeAway(dir))
				must(t, os.Rename(dir+".new", dir))
				wantSaved(t, saved, name)
				must(t, os.WriteFile(filepath.Join(dir, "lib", "later.lua"), nil, 0o644))
				wantSaved(t, saved, "lib/later.lua")
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantSaved(t *testing.T, saved <-chan string, want string) {
	t.Helper()
	select {
	case got := <-saved:
		if got != want {
			t.Fatalf("saw %q, want %s", got, want)
		}
	case <-time.After(20 * time.Second):
		t.Fatalf("%s was not seen", want)
	}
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
