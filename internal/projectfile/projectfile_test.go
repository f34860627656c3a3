package projectfile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

// version1 has every field of that version. Later releases must read it as it stands.
const version1 = `{
  "version": 1, "name": "demo", // a comment
  "packages": [
    {"name": "jengine-hud"},
    {"name": "a", "source": {"type": "git", "url": "../a", "path": "lib", "tag": "v1"}},
    {"name": "b", "source": {"type": "git", "url": "../b", "rev": "abc"}},
  ],
  "settings": {"start_scene": "first", "width": 320, "height": 200, "enabled_packages": ["audio"], "web_scripts": ["a.js"], "mine": 1}
}`

func project(text string) fs.FS { return fstest.MapFS{projectfile.Name: {Data: []byte(text)}} }

func TestVersion1(t *testing.T) {
	t.Parallel()
	p, err := projectfile.Read(project(version1))
	if err != nil {
		t.Fatal(err)
	}
	packages := []projectfile.Listed{
		{Name: "jengine-hud"},
		{Name: "a", Source: projectfile.Source{Type: "git", URL: "../a", Path: "lib", Tag: "v1"}},
		{Name: "b", Source: projectfile.Source{Type: "git", URL: "../b", Rev: "abc"}},
	}
	settings := projectfile.Settings{StartScene: "first", Width: 320, Height: 200, EnabledPackages: &[]string{"audio"}, WebScripts: []string{"a.js"}}
	if p.Name != "demo" || !slices.Equal(p.Packages, packages) || !reflect.DeepEqual(p.Engine, settings) || p.Settings["mine"] != 1.0 {
		t.Errorf("%+v", p)
	}
}

func TestAllIsOptional(t *testing.T) {
	t.Parallel()
	for _, files := range []fs.FS{fstest.MapFS{}, project(`{}`), project(`{"version": null, "packages": null, "settings": null}`)} {
		if p, err := projectfile.Read(files); err != nil || len(p.Packages)+len(p.Settings) > 0 {
			t.Errorf("%+v, %v", p, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`{"novelty": 1, "version": 2}`:              ":1:16: version: this is version 2, and this jengine reads version 1",
		`{"version": 9007199254740993}`:             ":1:2: version: ",
		`{"version": 0}`:                            ":1:2: version: this is version 0",
		`{"version": "1"}`:                          ":1:2: version: want a",
		`{"packages": [{}]}`:                        ":1:15: a package needs a name",
		`{"settings": {"web_scripts": "a.js"}}`:     ":1:15: settings.web_scripts: want a list",
		`{"packages": [{"name": "jengine-relam"}]}`: `:1:15: the package "jengine-relam" is listed but not linked: it is not one of jengine's own; did you mean "jengine-realm"`,

		`{"packages": [{"name": "jengine-window"}]}`:                         `import "github.com/jengine-go/jengine/package/window" and pass window.New()`,
		`{"packages": [{"name": "jengine-replay"}]}`:                         "leave it out of the list",
		`{"packages": [{"name": "jengine-fx", "source": {"path": "../x"}}]}`: "run jengine package resolve",
	} {
		_, err := jengine.New(jengine.WithProject(project(text)))
		enginetest.Contains(t, err, projectfile.Name, want)
	}
}

func TestFind(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	err := os.CopyFS(dir, fstest.MapFS{"one/game/project.jengine": {}, "one/main.go": {}, "two/a/project.jengine": {}, "two/b/project.jengine": {}})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"one", "one/game", "one/game/project.jengine"} {
		if got, err := projectfile.Find(at(path)); got != at("one/game") || err != nil {
			t.Errorf("%s: %s, %v", path, got, err)
		}
	}
	for path, want := range map[string]string{"two": "several projects", "one/main.go": "neither a folder nor", "gone": "gone"} {
		_, err := projectfile.Find(at(path))
		enginetest.Contains(t, err, want)
	}
	if _, err := projectfile.Find(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with no project: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(version1)
	f.Add("\xff\xfe{\x00}\x00")
	f.Add(`{"version": 2, "settings": {"width": 1e400, "enabled_packages": {}}}`)
	placed := regexp.MustCompile(`^project\.jengine:\d+:\d+: .`)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := projectfile.Read(project(text))
		if err == nil {
			err = p.AtPackage(len(p.Packages)-1, errors.New("a later complaint"))
		}
		if !placed.MatchString(err.Error()) {
			t.Errorf("an error with no place: %v", err)
		}
	})
}
