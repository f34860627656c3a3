package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/cmd/jengine/internal/scaffold"
)

func TestNewSaysWhatIsLeftToDo(t *testing.T) {
	empty, withWorkspace := t.TempDir(), t.TempDir()
	writeText(t, filepath.Join(withWorkspace, "go.work"), "")
	found := scaffold.Module{Checkout: "/src/jengine"}
	for _, c := range []struct {
		dir, gowork string
		module      scaffold.Module
		ending      string
	}{
		{empty, "", found, "from /src/jengine. Run there:"},
		{empty, "auto", found, "from /src/jengine. Run there:"},
		{empty, "off", found, "GOWORK=off overrides that. Unset GOWORK, and run there:"},
		{withWorkspace, "", found, "go work use . PATH"},
		{empty, "", scaffold.Module{}, "go work init . PATH"},
		{empty, "off", scaffold.Module{Require: "v0.1.0"}, "jengine v0.1.0. Run there:\n  go mod tidy"},
	} {
		t.Setenv("GOWORK", c.gowork)
		if said := stepsBeforeBuilding(c.dir, c.module); !strings.HasSuffix(said, c.ending) {
			t.Errorf("%+v: it said %q", c, said)
		}
	}
}
