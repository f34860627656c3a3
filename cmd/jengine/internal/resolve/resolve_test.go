package resolve

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

const (
	head     = "[package]\nname = \"lib\"\nversion = \"1.0.0\"\n"
	scripts  = "[scripts]\nfiles = [\"scripts/**/*.lua\"]\n"
	fromPath = `{"type": "path", "path": "../lib"}`
	copyDir  = "game/assets/packages/lib/"
)

// yard is a folder with a package, lib, and a project, game.
type yard struct {
	t     *testing.T
	dir   string
	force bool
	log   strings.Builder
}

func newYard(t *testing.T) *yard {
	y := &yard{t: t, dir: t.TempDir()}
	y.write("lib/package.toml", head+scripts)
	y.write("lib/scripts/a.lua", "one\n")
	y.write("lib/scripts/deep/b.lua", "two\n")
	y.write("lib/notes.txt", "")
	return y
}

func (y *yard) must(err error) {
	y.t.Helper()
	if err != nil {
		y.t.Fatal(err)
	}
}

func (y *yard) at(name string) string { return filepath.Join(y.dir, name) }

func (y *yard) write(name, text string) {
	y.must(os.MkdirAll(filepath.Dir(y.at(name)), 0o777))
	y.must(os.WriteFile(y.at(name), []byte(text), 0o666))
}

func (y *yard) link(to, name string) {
	if err := os.Symlink(y.at(to), y.at(name)); err != nil {
		y.t.Skip(err)
	}
}

func (y *yard) resolve(source string) error {
	y.write("game/project.jengine", `{"packages": [`+"\n"+`{"name": "lib", "source": `+source+`}]}`)
	return y.run("game")
}

func (y *yard) run(dir string) error {
	y.log.Reset()
	return Project(y.t.Context(), y.at(dir), Options{Force: y.force, Log: &y.log})
}

func (y *yard) files(dir string) map[string]string {
	found, files := map[string]string{}, os.DirFS(y.at(dir))
	y.must(fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, _ := fs.ReadFile(files, name)
			found[name] = string(data)
		}
		return err
	}))
	return found
}

func (y *yard) wantFiles(names ...string) {
	y.t.Helper()
	names = append(names, recordFile, manifestFile)
	slices.Sort(names)
	if got := slices.Sorted(maps.Keys(y.files(copyDir))); !slices.Equal(got, names) {
		y.t.Errorf("got %q, want %q", got, names)
	}
}

func (y *yard) git(args ...string) string {
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
	cmd.Dir, cmd.Env = y.at("lib"), append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		y.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (y *yard) commit() string {
	if _, err := exec.LookPath("git"); err != nil {
		y.t.Skip(err)
	}
	y.git("init", "-q")
	y.git("add", "-A")
	y.git("commit", "-qm", "Change")
	return y.git("rev-parse", "HEAD")
}

func TestPathIsCopiedOnceAndFollowed(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("lib/LICENSE", "")
	y.write("lib/scripts/.hidden.lua", "")
	y.must(y.resolve(fromPath))
	y.wantFiles("LICENSE", "scripts/a.lua", "scripts/deep/b.lua")

	long := time.Unix(1e9, 0)
	y.must(os.Chtimes(y.at(copyDir+"scripts/a.lua"), long, long))
	y.write(copyDir+"scripts/deep/b.lua", "two\r\n") // as git checks it out on Windows
	y.must(y.resolve(fromPath))
	if info, _ := os.Stat(y.at(copyDir + "scripts/a.lua")); !info.ModTime().Equal(long) || y.log.String() != "lib: 1.0.0 is up to date\n" {
		t.Errorf("the second run wrote: %s", &y.log)
	}

	y.must(os.Remove(y.at("lib/scripts/deep/b.lua")))
	y.must(os.Remove(y.at(copyDir + "LICENSE")))
	y.must(y.resolve(fromPath))
	y.wantFiles("LICENSE", "scripts/a.lua")
}

func TestPrefabs(t *testing.T) {
	t.Parallel()
	for assets, want := range map[string][]string{
		`files = ["*.txt"]` + "\ninclude_prefabs = true":                {"notes.txt", "prefabs/x.prefab"},
		`files = ["*.txt", "prefabs/**"]` + "\ninclude_prefabs = false": {"notes.txt"},
		`files = ['.\prefabs\*.prefab']`:                                {"prefabs/x.prefab"},
	} {
		y := newYard(t)
		y.write("lib/prefabs/x.prefab", "{}")
		y.write("lib/package.toml", head+"[assets]\n"+assets)
		y.must(y.resolve(fromPath))
		y.wantFiles(want...)
	}
}

func TestGitByTagAndRev(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	first := y.commit()
	y.git("tag", "-am", "First", "v1")
	y.write("lib/scripts/a.lua", "later\n")
	y.write("lib/inner/package.toml", head+scripts)
	y.write("lib/inner/scripts/a.lua", "inner\n")
	second := y.commit()
	y.write("lib/scripts/a.lua", "not committed\n")
	url := `"url": "file://` + filepath.ToSlash(y.at("lib")) + `", `
	for _, c := range [][3]string{
		{url + `"tag": "v1"`, "one\n", first},
		{url + `"rev": "` + second + `"`, "later\n", second},
		{`"url": "../lib", "rev": "` + first[:8] + `"`, "one\n", first},
		{url + `"path": "inner", "rev": "` + second + `"`, "inner\n", second},
	} {
		y.must(y.resolve(`{"type": "git", ` + c[0] + `}`))
		if files := y.files(copyDir); files["scripts/a.lua"] != c[1] || !strings.Contains(files[recordFile], c[2]) {
			t.Errorf("%s: %q", c[0], files)
		}
	}
	enginetest.Contains(t, y.resolve(`{"type": "git", `+url+`"tag": "v9"}`), `no tag or commit "v9"`)
	y.link("lib/notes.txt", "lib/scripts/link.lua")
	enginetest.Contains(t, y.resolve(`{"type": "git", `+url+`"rev": "`+y.commit()+`"}`), "scripts/link.lua is a link")
}

func TestFailureLeavesTheOldCopyWhole(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ source, manifest, want string }{
		{source: `{"type": "path", "path": "../gone"}`, want: "gone"},
		{source: `{"type": "gti"}`, want: `did you mean "git"`},
		{source: `{"type": "git", "url": "--version", "tag": "v1"}`, want: "is not a git URL"},
		{source: `{"type": "git", "url": "ext::true", "tag": "v1"}`, want: "is not a git URL"},
		{source: `{"type": "git", "url": "../lib", "rev": "--all"}`, want: "not the name of a tag"},
		{source: `{"type": "git", "url": "../lib"}`, want: "either a tag or a rev"},
		{source: `{"type": "git", "url": "../lib", "tag": "v1", "path": "../x"}`, want: "out of the repository"},
		{source: `{"type": "git", "url": "../gone", "tag": "v1"}`, want: "git"},
		{manifest: head + "[scripts]\nfile = []", want: `package.toml:5:1: unknown key "scripts.file"; did you mean "scripts.files"`},
		{manifest: head + "[scripts]\nfiles = 3", want: "package.toml:5:9: want a list of strings, got a TOML integer"},
		{manifest: "format = '1'\n" + head, want: "package.toml:1:10: want a number, got a TOML string"},
		{manifest: head + "[assets]\ninclude_prefabs = 'yes'", want: "want true or false"},
		{manifest: "", want: "needs a [package] table"},
		{manifest: head + "[scripts]\nfiles = ['../game/*']", want: "leads out of the package"},
		{manifest: head + "[scripts]\nfiles = ['[a']", want: "not closed"},
		{manifest: head + "[scripts]\nfiles = ['*.js']", want: "no file matches"},
		{manifest: head + "engine_version = '99.0.0'\n" + scripts, want: "needs engine 99.0.0"},
		{manifest: head + "dependencies = ['jengine-hud', 'maths']\n" + scripts, want: `needs the package "maths"`},
		{manifest: head + "package_type = 'scripts'\n" + scripts, want: `did you mean "script"`},
		{manifest: "format = 2\nnew = 1\n" + head + scripts, want: "this is format 2"},
		{manifest: "scripts = 3\nformat = 2\n" + head, want: "this is format 2"},
		{manifest: "a = " + strings.Repeat("[", 60000), want: manifestFile},
		{manifest: "format = 0\n" + head + scripts, want: "this is format 0"},
		{manifest: head + "[scripts]\nfiles = ['" + strings.Repeat("{,}", 60) + "x']", want: "more than 1000 choices"},
		{manifest: strings.Replace(head, "lib", "other", 1) + scripts, want: `names it "other"`},
		{manifest: strings.Repeat("#", maxManifestBytes+1), want: "over the limit"},
	} {
		y := newYard(t)
		y.must(y.resolve(fromPath))
		before := y.files("game/assets")
		y.write("lib/scripts/a.lua", "changed")
		if c.source == "" {
			c.source = fromPath
			y.write("lib/package.toml", c.manifest)
		}
		enginetest.Contains(t, y.resolve(c.source), "project.jengine:2:", `package "lib"`, c.want)
		if after := y.files("game/assets"); !maps.Equal(before, after) {
			t.Errorf("%s: the assets became %q", c.want, after)
		}
	}
}

func TestOneBadPackageChangesNoOther(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	for name, want := range map[string]string{"../up": "not a package name", "LIB": "listed twice", "nul": "Windows"} {
		y.write("game/project.jengine", fmt.Sprintf(`{"packages": [{"name": "lib", "source": %s}, {"name": %q, "source": %[1]s}]}`, fromPath, name))
		enginetest.Contains(t, y.run("game"), want)
		if files := y.files("game"); len(files) != 1 {
			t.Errorf("%s: %q", name, files)
		}
	}
}

func TestOwnChangesAreKept(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.must(y.resolve(fromPath))
	y.write(copyDir+"scripts/a.lua", "mine")
	y.write(copyDir+"extra.lua", "mine")
	enginetest.Contains(t, y.resolve(fromPath), "extra.lua, scripts/a.lua", "-force")
	y.must(y.resolve(`{"type": "path", "path": "assets/packages/lib"}`))
	y.wantFiles("extra.lua", "scripts/a.lua", "scripts/deep/b.lua")
	y.force = true
	y.must(y.resolve(fromPath))
	y.wantFiles("scripts/a.lua", "scripts/deep/b.lua")
}

func TestRecordOfVersion1IsReadAndANewerOneRefused(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write(copyDir+"old.lua", "one\n")
	y.write(copyDir+recordFile, `{"version": 2, "origin": "new"}`)
	enginetest.Contains(t, y.resolve(fromPath), recordFile, "this is version 2")
	y.write(copyDir+recordFile, `{"version": 1, "commit": "abc", "files": {"old.lua": "2c8b08da5ce60398e1f19af0e5dccc744df274b826abe585eaba68c525434806"}}`)
	y.must(y.resolve(fromPath))
	y.wantFiles("scripts/a.lua", "scripts/deep/b.lua")
}

func TestLicencesGoAlongAndLitterIsNoChange(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("lib/LICENSE-APACHE-2.0", "")
	y.write("lib/Licence.md", "")
	y.must(y.resolve(fromPath))
	y.wantFiles("LICENSE-APACHE-2.0", "Licence.md", "scripts/a.lua", "scripts/deep/b.lua")
	y.write(copyDir+"desktop.ini", "")
	y.write(copyDir+"scripts/._a.lua", "")
	y.must(y.resolve(fromPath))
}

func TestFilesThatAGameCouldNotUseAreRefused(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"go.mod": "matches go.mod", "oak.png": "oak.png is only a Git LFS pointer"} {
		y := newYard(t)
		y.write("lib/package.toml", head+"[assets]\nfiles = ['**']")
		y.write("lib/"+name, lfsPointerPrefix+"v1\n")
		enginetest.Contains(t, y.resolve(fromPath), want)
	}
}

func TestGitAttributesChangeNothing(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	const text = "$Id$ $Format:%H$\n"
	y.write("lib/scripts/a.lua", text)
	y.write("lib/.gitattributes", "a.lua export-subst ident eol=crlf\nb.lua export-ignore\n")
	y.must(y.resolve(`{"url": "../lib", "rev": "` + y.commit() + `"}`))
	if y.wantFiles("scripts/a.lua", "scripts/deep/b.lua"); y.files(copyDir)["scripts/a.lua"] != text {
		t.Errorf("%q", y.files(copyDir))
	}
}

func TestLinksLeadNowhere(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("outside/secret.lua", "secret")
	y.link("outside", "lib/scripts/more")
	y.must(y.resolve(fromPath))
	y.wantFiles("scripts/a.lua", "scripts/deep/b.lua")
	if !strings.Contains(y.log.String(), "scripts/more is a link") {
		t.Errorf("log: %s", &y.log)
	}
	y.must(os.RemoveAll(y.at("game/assets/packages")))
	y.link("outside", "game/assets/packages")
	y.force = true
	enginetest.Contains(t, y.resolve(fromPath), "escapes")
	y.link("outside/secret.lua", "lib/scripts/c.lua")
	enginetest.Contains(t, y.resolve(fromPath), "scripts/c.lua is a link")
	if files := y.files("outside"); len(files) != 1 {
		t.Errorf("written outside: %q", files)
	}
}

func TestKilledSwapIsRepaired(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.must(y.resolve(fromPath))
	y.must(os.Rename(y.at(copyDir), y.at("game/assets/packages/.lib.old")))
	enginetest.Contains(t, y.resolve(`{"type": "path", "path": "../gone"}`), "gone")
	y.wantFiles("scripts/a.lua", "scripts/deep/b.lua")
}

func TestGameInsideItsPackage(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("lib/package.toml", head+"[scripts]\nfiles = ['**/*.lua']")
	y.write("lib/demo/project.jengine", `{"packages": [{"name": "lib", "source": {"type": "path", "path": ".."}}]}`)
	y.must(y.run("lib"))
	if y.must(y.run("lib")); !strings.Contains(y.log.String(), "up to date") {
		t.Errorf("it copied its own copy: %s", &y.log)
	}
}

func TestGoPackageIsLeftToGo(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("lib/package.toml", head+"package_type = 'full'\nentry_point = 'lib.New'")
	if y.must(y.resolve(fromPath)); !strings.Contains(y.log.String(), "go get") || len(y.files("game")) != 1 {
		t.Errorf("%s", &y.log)
	}
}

func TestManifestAsWindowsSavesIt(t *testing.T) {
	t.Parallel()
	text := strings.ReplaceAll(head+scripts, "\n", "\r\n")
	wide := "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
	for _, saved := range []string{text, "\xef\xbb\xbf" + text, wide} {
		if m, err := parseManifest([]byte(saved)); err != nil || m.Package.Name != "lib" || m.globs[0] != "scripts/**/*.lua" {
			t.Errorf("%q: %+v, %v", saved, m, err)
		}
	}
}

func FuzzManifest(f *testing.F) {
	f.Add(head + scripts)
	f.Add(head + "[assets]\nfiles = ['{a,b}/[c-d]*', '/x']")
	f.Add("format = 1\n" + head + "engine_version = '0.1'\ndependencies = ['a']\n[assets]\nfiles = ['**/{a,{b,c}}*']\ninclude_prefabs = true")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parseManifest([]byte(text))
		if err != nil {
			enginetest.Contains(t, err, manifestFile)
			return
		}
		for _, glob := range m.globs {
			if strings.HasPrefix(glob, "/") || strings.HasPrefix(glob, "../") {
				t.Errorf("the pattern %q was accepted", glob)
			}
		}
		m.includes("scripts/deep/aaaaaaaaaaaaaaaaaaaa.lua", map[string]bool{})
	})
}
