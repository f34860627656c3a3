package replay_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/lua"
)

func TestAScriptPackagesComponentIsHashedWhateverElseItHolds(t *testing.T) {
	t.Parallel()
	for _, held := range []string{"nil", "print", "c"} {
		counting := func(step string) []jengine.Option {
			return []jengine.Option{
				game(nil), jengine.WithScripts(lua.New()), jengine.WithPackages(pack.ScriptPackage("p.lua")),
				enginetest.Assets(map[string]string{"p.lua": `return function(k)
					k.component("tally", { defaults = { n = 0 }, update = function(e, c) c.n, c.held = c.n + ` + step + `, ` + held + ` end })
					k.hook("sceneEnter", function() Entity.spawn{components = {tally = {}}} end)
				end`}),
			}
		}
		file, _ := record(t, 3, counting("1")...)
		_, player := open(t, file, counting("1")...)
		must(t, player.Run(t.Context(), nil))
		_, player = open(t, file, counting("2")...)
		enginetest.Contains(t, player.Run(t.Context(), nil), `component "tally"`)
	}
}
