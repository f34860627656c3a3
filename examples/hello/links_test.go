//go:build e2e

package main

import (
	"debug/elf"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

// The packages of this code are imported, so only the program can show that the linker has left it out.
func TestAGameLinksNoCodeForToolsThatItNeverNames(t *testing.T) {
	program, err := elf.Open(e2e.Build(t, "."))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = program.Close() }()
	symbols, err := program.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]bool{
		"jengine/package.NewHost":          true,
		"jengine/package.LoadGame":         false,
		"jengine/ecs.(*matcher).runPieces": false,
		"pprof/profile.(*Profile).":        false,
		"go-toml/v2.(*decoder).":           false,
	} {
		linked := false
		for _, symbol := range symbols {
			linked = linked || strings.Contains(symbol.Name, part)
		}
		if linked != want {
			t.Errorf("%s is linked: %v, want %v", part, linked, want)
		}
	}
}
