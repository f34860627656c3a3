package released_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/mod/semver"
	"golang.org/x/mod/sumdb/dirhash"
)

// pins has the hash of each set of fixtures. Add to it, but never change an entry: users still have such files.
var pins = map[string]string{
	"v0.1.0": "h1:6uH0cJePKC5vMAru+XOIoNlTcXCyQ0tDvqr7n+XpTKw=",
	"v0.2.0": "h1:miTsWc/U/7jJe43pSgi17QUwHZV7KhR25pPVFRVqMR0=",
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
	eachSetSince(t, "v0.1.0", test)
}

// eachSetSince runs a test on the folder of each set from a version on.
func eachSetSince(t *testing.T, first string, test func(t *testing.T, set string)) {
	t.Helper()
	for _, set := range sets() {
		if isSince(set, first) {
			t.Run(filepath.Base(set), func(t *testing.T) { test(t, set) })
		}
	}
}

// sets returns the folders of the sets, oldest first.
func sets() (folders []string) {
	for _, version := range slices.SortedFunc(maps.Keys(pins), semver.Compare) {
		folders = append(folders, filepath.Join("testdata", version))
	}
	return folders
}

// isSince reports whether a set is of a version, or of a later one.
func isSince(set, version string) bool { return semver.Compare(filepath.Base(set), version) >= 0 }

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
