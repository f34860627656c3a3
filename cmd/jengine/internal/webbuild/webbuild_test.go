package webbuild

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func TestScriptsAreCopiedOrLinked(t *testing.T) {
	t.Parallel()
	project, files := fstest.MapFS{"assets/js/a #1.js": {Data: []byte("a")}, "b.js": {Data: []byte("b")}}, site{}
	for entry, want := range map[string]string{
		`js\a #1.js`:                      "web_scripts/js/a%20%231.js?v=" + shortHash([]byte("a")),
		"./b.js":                          "web_scripts/b.js?v=" + shortHash([]byte("b")),
		"https://cdn.example/sdk@^1/x.js": "https://cdn.example/sdk@^1/x.js",
	} {
		if got, err := files.addScript(project, entry); got != want || err != nil {
			t.Errorf("%s: %q, %v", entry, got, err)
		}
	}
	if len(files) != 2 || string(files["web_scripts/js/a #1.js"]) != "a" {
		t.Errorf("%q", files)
	}
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	files := site{}
	if err := files.addIndex(page{Title: "<b>Tom & Co", Scripts: []string{"https://cdn.example/</script>"}}); err != nil {
		t.Fatal(err)
	}
	if index := string(files[indexFile]); !strings.Contains(index, "<title>&lt;b&gt;Tom &amp; Co<") || strings.Count(index, "</script>") != 2 || !strings.Contains(index, generatorTag) {
		t.Error(index)
	}
}

func TestMistakesAreFoundBeforeBuilding(t *testing.T) {
	t.Parallel()
	for scripts, want := range map[string]string{
		`["gone.js"]`:           "project.jengine:2:17: settings.web_scripts: assets/gone.js",
		`["../up.js"]`:          "leads out of the project",
		`["javascript:void 0"]`: "neither a path",
		`"a.js"`:                "settings.web_scripts",
		`[]`:                    "not a folder of Go files",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "project.jengine"), []byte(`{"settings": {`+"\n"+`"web_scripts": `+scripts+`}}`), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := Build(t.Context(), dir, filepath.Join(dir, "dist"))
		enginetest.Contains(t, err, want)
		if _, err := os.Stat(filepath.Join(dir, "dist")); err == nil {
			t.Errorf("%s: the folder was made", scripts)
		}
	}
}

func TestOwnPageIsNotReplaced(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	if err := os.WriteFile(filepath.Join(out, indexFile), []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := Build(t.Context(), ".", out)
	enginetest.Contains(t, err, "index.html was not made by jengine web")
}

func TestANamelessGameGetsANameOfItsOwn(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ importPath, dir, want string }{
		{"studio.example/pong", "/games/pong", "studio.example/pong"},
		{"studio.example/pong", "/ci/checkout", "studio.example/pong"},
		{"example.com/game", "/games/pong", "example.com/game@pong"},
		{"example.com/game", "/games/snake", "example.com/game@snake"},
		{"game", "/games/pong", "game@pong"},
		{"game", "/games/snake", "game@snake"},
		{"game/v1.2", "/games/pong/v1.2", "game/v1.2@v1.2"},
	} {
		if got := programName(c.importPath, c.dir); got != c.want {
			t.Errorf("%s in %s is called %q, want %q", c.importPath, c.dir, got, c.want)
		}
	}
}
