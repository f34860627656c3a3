package player

import (
	"maps"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/projectfile"
)

func TestEveryOptInPackageIsListed(t *testing.T) {
	t.Parallel()
	got := []string{"jengine-inspector", "jengine-replay"}
	for _, p := range Packages() {
		got = append(got, p.Meta().Name)
	}
	slices.Sort(got)
	if want := slices.Sorted(maps.Keys(projectfile.OptIn())); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
