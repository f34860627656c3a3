package player

import (
	"maps"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/catalog"
)

func TestTheCatalogListsEveryPackage(t *testing.T) {
	t.Parallel()
	got := []string{"jengine-inspector", "jengine-replay"}
	for _, p := range append(jengine.Core(), Packages()...) {
		got = append(got, p.Meta().Name)
	}
	slices.Sort(got)
	if want := slices.Sorted(maps.Keys(catalog.Folders())); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
