package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/cmd/jengine/internal/gotool"
	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

// folderWith makes a folder that holds one file, and returns the folder.
func folderWith(t *testing.T, dir, name, text string) string {
	t.Helper()
	if err := (fileSet{name: []byte(text)}).write(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func emptyCheckout(t *testing.T, name string) string {
	t.Helper()
	return folderWith(t, filepath.Join(t.TempDir(), name), "go.mod", "module "+catalog.Module+"\r\n\r\ngo 1.26.0\r\n")
}

func TestFindCheckout(t *testing.T) {
	t.Parallel()
	first, second := emptyCheckout(t, "a"), emptyCheckout(t, "b")
	nested := folderWith(t, filepath.Join(first, "games", "mine"), "go.mod", "module "+catalog.Module+"-game")
	other := folderWith(t, t.TempDir(), "go.mod", "module example.com/other")
	for name, c := range map[string]struct{ source, working, want string }{
		"the first wins":        {filepath.Join(first, "cmd", "jengine"), second, first},
		"built with -trimpath":  {catalog.Module + "/cmd/jengine", second, second},
		"moved":                 {filepath.Join(other, "gone"), second, second},
		"in a module inside it": {"", nested, first},
		"in none":               {catalog.Module + "/cmd/jengine", other, ""},
	} {
		if got := FindCheckout(c.source, c.working); got != c.want {
			t.Errorf("%s: found %q, want %q", name, got, c.want)
		}
	}
}

func TestGoFindsTheCheckoutFromANewModule(t *testing.T) {
	t.Parallel()
	checkout := emptyCheckout(t, "Zoë's (2) engine")
	for place, parent := range map[string]string{
		"elsewhere":            filepath.Join(t.TempDir(), "my games"),
		"in the checkout":      checkout,
		"in another workspace": folderWith(t, t.TempDir(), "go.work", "go 1.26.0\n"),
	} {
		for name, write := range map[string]func(dir, kind string, m Module) error{"game": Game, "fx": Package} {
			dir := filepath.Join(parent, name)
			if err := write(dir, "go", Module{Checkout: checkout}); err != nil {
				t.Fatal(err)
			}
			tool := gotool.Tool{Dir: dir, Env: []string{"GOWORK=", "GOFLAGS="}}
			found, err := tool.Run(t.Context(), "list", "-m", "-f", "{{.Dir}}", catalog.Module)
			if err != nil || filepath.Clean(found) != checkout {
				t.Errorf("%s %s: go finds %q: %v", name, place, found, err)
			}
			module, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
			ignored, _ := os.ReadFile(filepath.Join(dir, ".gitignore"))
			if strings.Contains(string(module), "Zoë") || !strings.Contains(string(ignored), "/go.work\n") {
				t.Errorf("%s %s: git would keep the checkout's path:\n%s\n%s", name, place, module, ignored)
			}
		}
	}
}

func TestAUsersWorkspaceStays(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, filepath.Join(t.TempDir(), "fx"), "go.work", "mine")
	err := Package(dir, "go", Module{Checkout: emptyCheckout(t, "jengine")})
	if text, _ := os.ReadFile(filepath.Join(dir, "go.work")); err != nil || string(text) != "mine" {
		t.Errorf("go.work holds %q: %v", text, err)
	}
}

func TestABrokenCheckoutIsNamedAndNothingIsWritten(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"": "go.mod names no version of Go", "go one": "go.mod:2: invalid go version"} {
		dir := t.TempDir()
		checkout := folderWith(t, t.TempDir(), "go.mod", "module "+catalog.Module+"\n"+text)
		enginetest.Contains(t, Game(dir, "go", Module{Checkout: checkout}), want)
		if entries, _ := os.ReadDir(dir); len(entries) > 0 {
			t.Errorf("the folder holds %v", entries)
		}
	}
}
