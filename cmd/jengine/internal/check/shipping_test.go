package check_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/cmd/jengine/internal/check"
)

// folder is the text of each file by its path. A text that starts with "-> " makes a link.
type folder map[string]string

func (f folder) write(t testing.TB) (dir string) {
	dir = t.TempDir()
	for name, text := range f {
		file := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(file), 0o777)
		if to, isLink := strings.CutPrefix(text, "-> "); isLink && err == nil {
			err = os.Symlink(to, file)
		} else if err == nil {
			err = os.WriteFile(file, []byte(text), 0o666)
		}
		if err != nil {
			t.Skipf("this system cannot hold the files: %v", err)
		}
	}
	return dir
}

// embedding returns the folder with a module whose program embeds some patterns, and imports some packages.
func (f folder) embedding(patterns string, imports ...string) folder {
	source := "package main\nimport \"embed\"\n//go:embed " + patterns + "\nvar files embed.FS\nfunc main() {}\n"
	with := folder{"go.mod": "module game\n", "main.go": source}
	for i, path := range imports {
		with[fmt.Sprintf("import%d.go", i)] = fmt.Sprintf("package main\nimport _ %q\n", path)
	}
	maps.Copy(with, f)
	return with
}

// wantFindings checks the project in a folder. Each finding must match its pattern, in which "…" stands for any text.
func wantFindings(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	for _, finding := range check.Project(os.DirFS(dir), check.Options{Dir: dir}) {
		got = append(got, finding.String())
	}
	matches := func(text, pattern string) bool {
		return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), "…", ".*")).MatchString(text)
	}
	if !slices.EqualFunc(got, want, matches) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func sceneWith(components string) string {
	return `{"entities": [{"components": {` + components + `}}]}`
}

const (
	mainScene = "assets/scenes/main.scene"
	whole     = "project.jengine all:assets"
)

func TestWhatEmbeddingLeavesOut(t *testing.T) {
	t.Parallel()
	awkward := folder{
		"project.jengine": "{}", "shared/a.png": "", "assets/art": "-> ../shared", "assets/b.png": "-> ../shared/a.png",
		"assets/aux/deep/c's.png": "", "assets/bob's art/d.png": "", "assets/lib/go.mod": "", "assets/what?.png": "", "assets/é (2).png": "",
	}
	reasons := []string{
		"assets/art: it is a symbolic link", `assets/aux: //go:embed takes nothing with this name ("aux" disallowed…Windows`,
		"assets/b.png: it is a symbolic link", `assets/bob's art: …invalid char '\''`, "assets/lib: it holds a go.mod", "assets/what?.png: …rename it",
	}
	at := func(level string) (findings []string) {
		for _, reason := range reasons {
			findings = append(findings, level+": "+reason)
		}
		return findings
	}
	for name, c := range map[string]struct {
		files folder
		want  []string
	}{
		"in a game that embeds":           {awkward.embedding(whole), at("fault")},
		"in a project that has no Go yet": {awkward, at("warning")},
		"in a game that embeds only its icon": {
			folder{"icon.png": "", "assets/aux/a.png": ""}.embedding("icon.png"), []string{"warning: assets/aux: "},
		},
		"assets is a link": {
			folder{"art/a.lua": "x += 1", "assets": "-> art"}.embedding("assets"), []string{"fault: assets: it is a symbolic link", "fault: a.lua:1"},
		},
		"a link that loops, and one that is broken": {
			folder{"assets/a/up": "-> ..", "assets/gone.png": "-> nowhere"}, []string{"warning: assets/a/up: ", "warning: assets/gone.png: "},
		},
		"an underscore that nothing uses": {
			folder{"assets/_old/a.lua": "x += 1"}.embedding("assets"), []string{`warning: assets/_old: …starts with "_"…all:assets in main.go:3`},
		},
		"hidden names that are used": {
			folder{mainScene: sceneWith(`"script": {"path": ".lib/a.lua"}`), "assets/.lib/a.lua": "", "assets/b.lua": `require("_c")`, "assets/_c.lua": ""}.embedding("assets"),
			[]string{"warning: assets/_c.lua: ", `fault: scenes/main.scene:1:15: ….lib/a.lua: //go:embed leaves out ".lib"`, `warning: b.lua:1: "_c": //go:embed leaves out`},
		},
		"hidden names under all:": {
			folder{mainScene: sceneWith(`"script": {"path": "_lib/a.lua"}`), "assets/_lib/a.lua": ""}.embedding("all:assets"), nil,
		},
		"the project file is forgotten": {
			folder{"project.jengine": "{}", "assets/a.png": ""}.embedding("assets"), []string{"warning: project.jengine: no //go:embed pattern takes it"},
		},
		"only a release build embeds": {
			folder{"assets/aux/a.png": "", "release.go": "//go:build release\n\npackage main\nimport _ \"embed\"\n//go:embed \"assets\"\nvar files embed.FS"},
			[]string{"fault: assets/aux: "},
		},
		"a line break in a name": {folder{"assets/Icon\r": ""}, []string{`warning: "assets/Icon\r": `}},
	} {
		t.Run(name, func(t *testing.T) { wantFindings(t, c.files.write(t), c.want...) })
	}
	t.Run("the program is in the folder above", func(t *testing.T) {
		dir := folder{"game/project.jengine": "{}", "game/assets/aux/a.png": "", "game/assets/_b.png": ""}.embedding("game").write(t)
		wantFindings(t, filepath.Join(dir, "game"), "warning: assets/_b.png: …all:game", "fault: assets/aux: ")
	})
}

// The go command is the judge: a file must be reported, itself or through a folder above it, exactly if go leaves it out.
func TestTheCheckAgreesWithTheGoCommand(t *testing.T) {
	t.Parallel()
	files := folder{"shared/a.png": "", "assets/in/linked": "-> ../../shared", "assets/in/linked.png": "-> ../../shared/a.png", "assets/in/mod/go.mod": ""}
	for _, name := range []string{
		"a.png", "b.ogg", "_c.png", "_d/e.png", "_d/_f.png", "in/g.png", "in/_h.png", "in/aux/i.png", "in/COM1.x/j.png", "in/bob's art/k.png",
		"in/é 日本/l.png", "in/dot./m.png", "in/a&b, [c]/n.png", "in/★/o.png", "in/mod/p.png", "in/-q/r.png",
	} {
		files["assets/"+name] = ""
	}
	for _, patterns := range []string{"assets", "all:assets", "assets/*", "assets/*.png assets/_d", "assets/in/*h.png all:assets/_d"} {
		dir := files.embedding(patterns).write(t)
		list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{join .EmbedFiles "\n"}}`, ".")
		list.Dir, list.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=")
		output, err := list.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		embedded := strings.Split(string(output), "\n")
		findings := check.Project(os.DirFS(dir), check.Options{Dir: dir})
		for name := range files {
			reported := slices.ContainsFunc(findings, func(f check.Finding) bool {
				place, _, _ := strings.Cut(f.Text, ": ")
				return strings.HasPrefix(name+"/", place+"/")
			})
			if strings.HasPrefix(name, "assets/") && reported == slices.Contains(embedded, name) {
				t.Errorf("%s: %s is reported: %v, and go embeds %q", patterns, name, reported, embedded)
			}
		}
	}
}

// caselessFS opens a path whatever its case, as Windows and macOS do.
type caselessFS struct{ files fstest.MapFS }

func (c caselessFS) Open(name string) (fs.File, error) {
	for actual := range c.files {
		if strings.HasPrefix(strings.ToLower(actual)+"/", strings.ToLower(name)+"/") {
			return c.files.Open(actual[:len(name)])
		}
	}
	return c.files.Open(name)
}

func TestTheWrongCaseIsFoundOnEveryKindOfDisk(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		files folder
		want  []string // a part of each finding
	}{
		"a scene's script": {
			folder{mainScene: sceneWith(`"script": {"path": "Scripts/hero.lua"}`), "assets/scripts/hero.lua": ""},
			[]string{`Scripts/hero.lua: case and spelling must be exact once the files are embedded; did you mean "scripts/hero.lua"?`},
		},
		"a prefab": {
			folder{mainScene: `{"entities": [{"prefab": "Coin"}]}`, "assets/coin.prefab": "{}"}, []string{"fault: scenes/main.scene:1:"},
		},
		"the start scene": {
			folder{"project.jengine": `{"settings": {"start_scene": "Main"}}`, mainScene: "{}"}, []string{"fault: project.jengine:1:15: start_scene: scenes/Main.scene: case"},
		},
		"an Aseprite file's layers": {
			folder{"assets/a.lua": "Assets.preload('Hero.aseprite#body')", "assets/hero.aseprite": ""}, []string{`did you mean "hero.aseprite"`},
		},
		"the default scene": {folder{"assets/scenes/Main.scene": "{}"}, []string{`the default start scene: case`}},
		"the assets folder": {folder{"project.jengine": "{}", "Assets/a.lua": ""}, []string{`fault: Assets: the folder must be named "assets"`}},
		"the project file":  {folder{"Project.jengine": "{}", "assets/a.lua": ""}, []string{`did you mean "Project.jengine"`}},
		"strings in scripts and tables": {
			folder{
				"assets/a.lua":          "Audio.play('sounds/Jump.wav')\nrequire 'lib.Util'\nScene.go(\"Main\")\nData.get('data/Foes')\nlocal step = 'Sounds/step' .. 1",
				"assets/lib/b.ts":       "\nimport { n } from './Maths.js'\nn",
				"assets/data/foes.json": `[{"id": "wolf", "cry": "sounds\\JUMP.wav"}]`,
				"assets/lib/util.lua":   "", "assets/lib/maths.ts": "export const n = 1", "assets/sounds/jump.wav": "", mainScene: "{}",
			},
			[]string{
				`warning: a.lua:1: "sounds/Jump.wav": case`, `a.lua:2: "lib.Util": `, `a.lua:3: "Main": `, `a.lua:4: "data/Foes": `, `a.lua:5: "Sounds/step": `,
				`data/foes.json:1: `, `lib/b.ts:2: "./Maths.js": `,
			},
		},
		"strings that are right, or are no paths": {
			folder{"assets/hero.lua": `print("Hero", "Sounds", "sounds/jump.wav", "sounds/new.wav", "../x", "/", "", "a//b")`, "assets/sounds/jump.wav": ""}, nil,
		},
		"accents as macOS stores them": {
			folder{mainScene: sceneWith(`"script": {"path": "caf\u00e9.lua"}`), "assets/cafe\u0301.lua": ""},
			[]string{"//go:embed takes nothing with this name", `"cafe\u0301.lua", encodes its accents`},
		},
	} {
		files := fstest.MapFS{}
		for name, text := range c.files {
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
		for _, disk := range []fs.FS{files, caselessFS{files}} {
			got := check.Project(disk, check.Options{})
			if !slices.EqualFunc(got, c.want, func(f check.Finding, part string) bool { return strings.Contains(f.String(), part) }) {
				t.Errorf("%s, on a %T: got %q, want %q", name, disk, got, c.want)
			}
		}
	}
}

func TestTheWrongCaseInGo(t *testing.T) {
	t.Parallel()
	files := folder{"assets/hero.png": "", "game.go": "package main\nconst hero = `Hero.png`"}
	wantFindings(t, files.embedding("assets").write(t), `warning: game.go:2: "Hero.png": …did you mean "hero.png"`)
}

func TestNamesThatDifferOnlyInCase(t *testing.T) {
	t.Parallel()
	got := findings(map[string]string{"assets/A.png": "", "assets/a.png": ""})
	if !strings.HasPrefix(got, `warning: assets/a.png: it differs only in case from "A.png"`) {
		t.Errorf("got %q", got)
	}
}
