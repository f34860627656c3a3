package released_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/mod/sumdb/dirhash"
)

// pins has the hash of each set of fixtures. Add to it, but never change an entry: users still have such files.
var pins = map[string]string{
	"v0.1.0": "h1:6uH0cJePKC5vMAru+XOIoNlTcXCyQ0tDvqr7n+XpTKw=",
}

// hashSet returns a SHA-256 of the names and contents of all the files in a folder, in the form that go.sum uses.
func hashSet(t *testing.T, set string) string {
	t.Helper()
	hash, err := dirhash.HashDir(set, "", dirhash.Hash1)
	must(t, err)
	return hash
}

// eachSet runs a test on the folder of each set.
func eachSet(t *testing.T, test func(t *testing.T, set string)) {
	t.Helper()
	for _, version := range slices.Sorted(maps.Keys(pins)) {
		t.Run(version, func(t *testing.T) { test(t, filepath.Join("testdata", version)) })
	}
}

func TestFixturesAreAsReleased(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set string) {
		if got, want := hashSet(t, set), pins[filepath.Base(set)]; got != want {
			t.Errorf("%s has the hash %s, want %s: a file was edited, added or removed. "+
				"Find it with git status --ignored or git log, and put it back as it was released", set, got, want)
		}
	})
}

func TestEverySetIsPinned(t *testing.T) {
	t.Parallel()
	entries, err := os.ReadDir("testdata")
	must(t, err)
	for _, entry := range entries {
		if entry.IsDir() && pins[entry.Name()] == "" {
			t.Errorf("testdata/%s is not in pins, so nothing tests it", entry.Name())
		}
	}
}
