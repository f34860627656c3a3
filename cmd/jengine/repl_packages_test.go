package main

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestTheREPLLooksForEveryGoPackageThatIsNotJengines(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeText(t, filepath.Join(dir, "assets/packages/bees/package.toml"), "")
	writeText(t, filepath.Join(dir, "project.jengine"), `{"packages": [{"name": "jengine-net"}, {"name": "jengine-physics"},
		{"name": "bees"}, {"name": "orbit"}, {"name": "jengine-cool-fx"}]}`)
	if got, want := goPackagesOf(dir), []string{"orbit", "jengine-cool-fx"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
