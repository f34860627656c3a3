package scripttest_test

import (
	"go/build"
	"slices"
	"strings"
	"testing"
)

// script/js passes the suite. If it does so with public packages alone, a backend in another module can too.
func TestABackendNeedsNoInternalPackage(t *testing.T) {
	t.Parallel()
	backend, err := build.ImportDir("../js", 0)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(backend.Imports, "github.com/jengine-go/jengine/script/vmkit") {
		t.Errorf("vmkit is not among the imports of script/js: %v", backend.Imports)
	}
	for _, imported := range backend.Imports {
		if slices.Contains(strings.Split(imported, "/"), "internal") {
			t.Errorf("script/js imports %s, which another module cannot", imported)
		}
	}
}
