package resolve

import (
	"os"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func TestPluginsAreCopiedThoughNoPatternNamesThem(t *testing.T) {
	t.Parallel()
	y := newYard(t)
	y.write("lib/package.toml", head+"[scripts]\nplugins = ['./main.lua', 'scripts\\a.lua']")
	y.write("lib/main.lua", "main")
	y.write("lib/go.mod", "module lib") // for its tests, say: it is a script package all the same
	y.must(y.resolve(fromPath))
	for name, want := range map[string]string{"main.lua": "main", "scripts/a.lua": "one\n", "scripts/deep/b.lua": ""} {
		if got, _ := os.ReadFile(y.at(copyDir + name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestABadListOfPluginsIsRefused(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"plugins = ['scripts/A.lua']": `scripts.plugins: there is no file "scripts/A.lua"; did you mean "scripts/a.lua"?`,
		"plugins = ['gone/a.lua']":    `there is no file "gone/a.lua"`,
		"plugins = ['.secret.lua']":   "never copied",
		"plugins = ['../a.lua']":      "leads out of the package",
		"plugins = ['scripts/*.lua']": "is a pattern",
		"plugins = ['notes.txt']":     "is not a Lua, JavaScript or TypeScript file",
		"plugins = ['a.cjs']":         "is not a Lua, JavaScript or TypeScript file",
		"plugins = 'scripts/a.lua'":   "package.toml:6:11: want a list of strings",
		"plugin = []":                 `did you mean "scripts.plugins"?`,
	} {
		y := newYard(t)
		y.write("lib/.secret.lua", "")
		y.write("lib/package.toml", head+scripts+line)
		enginetest.Contains(t, y.resolve(fromPath), want)
		if _, err := os.Stat(y.at(copyDir)); err == nil {
			t.Errorf("%s: the package was copied", line)
		}
	}
}
