//go:build e2e

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const fussyPackage = `package fussy

import (
	"errors"
	"os"

	pack "github.com/jengine-go/jengine/package"
)

// New returns a package that fails while its module has a file named fail.
func New() pack.Package {
	return pack.New(pack.Meta{Name: "fussy"}, func(*pack.Host) error {
		if _, err := os.Stat("fail"); err == nil {
			return errors.New("it needs a key")
		}
		return nil
	})
}
`

func TestOnlyAGoPackagesErrorGetsTheNoteOnOptions(t *testing.T) {
	game := t.TempDir()
	root, err := filepath.Abs("../..")
	must(t, err)
	sums, err := os.ReadFile(filepath.Join(root, "go.sum"))
	must(t, err)
	requirements, err := os.ReadFile(filepath.Join(root, "go.mod"))
	must(t, err)
	for name, text := range map[string]string{
		"go.mod":          strings.Replace(string(requirements), "module "+modulePath, "module game", 1),
		"go.sum":          string(sums),
		"fussy/fussy.go":  fussyPackage,
		"project.jengine": `{"settings": {"plugins": ["wind.lua"]}}`,
		"assets/wind.lua": `return function() error("becalmed") end`,
	} {
		writeText(t, filepath.Join(game, name), text)
	}
	execute(t, game, "go", "mod", "edit", "-require="+modulePath+"@v0.0.0", "-replace="+modulePath+"="+root)

	const note = "made with no options"
	var out strings.Builder
	run(t.Context(), []string{"typings", game}, &out, &out)
	if !strings.Contains(out.String(), "wind.lua:1: becalmed") || strings.Contains(out.String(), note) {
		t.Errorf("a script's error gave %s", &out)
	}
	writeText(t, filepath.Join(game, "fail"), "")
	wantRun(t, 1, "it needs a key\nEach Go package is "+note, "typings", game)
}
