package resolve

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func TestEveryShapeOfGoPackageIsLeftToGo(t *testing.T) {
	t.Parallel()
	const source = "package fx\n"
	for name, c := range map[string]struct {
		listedAs string
		files    map[string]string
	}{
		"a folder of a larger module":     {"fx", map[string]string{"fx.go": source}},
		"a module":                        {"fx", map[string]string{"go.mod": "module fx\n"}},
		"a manifest that gives no type":   {"lib", map[string]string{"fx.go": source, manifestFile: head + "entry_point = 'fx.New'"}},
		"a name that no folder can have":  {"example.com/fx", map[string]string{"fx.go": source}},
		"one of jengine's, with no files": {"jengine-realm", nil},
		"a built-in, with no files":       {"jengine-hud", nil},
	} {
		y := newYard(t)
		for file, text := range c.files {
			y.write("packages/fx/"+file, text)
		}
		y.write("projects/game/project.jengine", `{"packages": [{"name": "`+c.listedAs+`", "source": {"type": "path", "path": "../../packages/fx"}}]}`)
		if err := y.run("projects/game"); err != nil || !strings.Contains(y.log.String(), c.listedAs+": a Go package") {
			t.Errorf("%s: %v\n%s", name, err, &y.log)
		}
		if entries, _ := os.ReadDir(y.at("projects/game")); len(entries) != 1 {
			t.Errorf("%s: the project now holds %v", name, entries)
		}
	}
}

func TestGoPackageInAFolderOfARepository(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("lib/fx/fx.go", "package fx\n")
	y.must(y.resolve(`{"url": "../lib", "path": "fx", "rev": "` + y.commit() + `"}`))
	if !strings.Contains(y.log.String(), "a Go package") {
		t.Errorf("log: %s", &y.log)
	}
}

func TestGoFilesDoNotMakeAScriptPackageAGoOne(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("lib/generate.go", "package main\n")
	y.must(y.resolve(fromPath))
	y.wantFiles("scripts/a.lua", "scripts/deep/b.lua")
}

func TestAFolderThatIsNoPackageIsExplained(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	enginetest.Contains(t, y.resolve(`{"path": "../lib/scripts"}`), "neither a package.toml nor Go files")
	enginetest.Contains(t, y.resolve(`{"path": "../gone"}`), `there is no folder "../gone"`, "a Go package needs no source")
}

func TestEitherObjectFormatWhateverTheUsersDefault(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		y := newYard(t)
		t.Setenv("GIT_DEFAULT_HASH", format)
		commit := y.commit()
		y.git("tag", "v1")
		// No branch or tag leads to the next commit, so it can only be fetched by its full hash.
		y.git("checkout", "-q", "--detach")
		y.write("lib/scripts/a.lua", "later\n")
		loose := y.commit()
		for _, usersDefault := range []string{"sha1", "sha256"} {
			t.Setenv("GIT_DEFAULT_HASH", usersDefault)
			for pin, want := range map[string]string{`"tag": "v1"`: commit, `"rev": "` + commit[:8] + `"`: commit, `"rev": "` + loose + `"`: loose} {
				err := y.resolve(`{"url": "../lib", ` + pin + `}`)
				if record, _ := os.ReadFile(y.at(copyDir + recordFile)); err != nil || !strings.Contains(string(record), want) {
					t.Errorf("%s from a %s repository, by a user of %s: %v\n%s", pin, format, usersDefault, err, record)
				}
			}
		}
	}
}

func TestAssetsMayBeALink(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("art/hero.png", "")
	y.write("game/project.jengine", "")
	y.link("art", "game/assets")
	y.must(y.resolve(fromPath))
	y.wantFiles("scripts/a.lua", "scripts/deep/b.lua")
	before := y.files("art")
	if y.must(y.resolve(fromPath)); !strings.Contains(y.log.String(), "up to date") || !maps.Equal(before, y.files("art")) {
		t.Errorf("the second run: %s", &y.log)
	}
	if y.must(y.resolve(`{"path": "../art/packages/lib"}`)); !strings.Contains(y.log.String(), "nothing to copy") {
		t.Errorf("with the copy as its own source: %s", &y.log)
	}
	y.must(os.RemoveAll(y.at("art")))
	enginetest.Contains(t, y.resolve(fromPath), "assets leads to no folder")
}

func TestPackagesMayBeALinkWithinTheProject(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("game/assets/hero.png", "")
	y.write("game/third-party/notes.txt", "")
	if err := os.Symlink("../third-party", y.at("game/assets/packages")); err != nil {
		t.Skip(err)
	}
	y.must(y.resolve(fromPath))
	y.wantFiles("scripts/a.lua", "scripts/deep/b.lua")
}
