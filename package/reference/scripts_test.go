package reference_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/reference"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestAPackageInAScriptGetsAPage(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithScripts(lua.New(), js.New()),
		jengine.WithPackages(pack.ScriptPackage("wind.lua"), pack.ScriptPackage("kite.js")),
		enginetest.Assets(map[string]string{
			"wind.lua": "\ufeff-- Blows <b>things</b>\r\n-- about.\r\n---@type jengine.definition\r\n" + `return { version = "1.2.0", install = function(k)
				k.component("sail", { doc = "Catches it.", defaults = { area = 2, tint = "#ff0000" }, requires = { "transform" } })
				return { MOST = 9, blow = function() end }
			end }`,
			"kite.js": "/**\n * Flies.\n */\n" + `module.exports = { name: "../Readme", dependencies: ["wind"], install() {} }`,
		}))
	pages, err := reference.Generate(g.Host, nil)
	if names := slices.Sorted(maps.Keys(pages)); err != nil || !slices.Equal(names, []string{"-readme.md", "README.md", "wind.md"}) {
		t.Fatalf("the pages are %q: %v", names, err)
	}
	for name, parts := range map[string][]string{
		"README.md":  {"| [wind](wind.md) | `wind` |"},
		"-readme.md": {"- Needs: [wind](wind.md)\n\nFlies.\n"},
		"wind.md": {
			"- File: `wind.lua`\n- Package: `wind` 1.2.0\n\nBlows \\<b>things\\</b> about.\n\n", "Catches it. Requires `transform`.",
			"| `area` | number | `2` |", "| `tint` | color | `\"#ff0000\"` |", "`Wind.blow(...args: any)`", "| `Wind.MOST` |",
		},
	} {
		for _, part := range parts {
			if !strings.Contains(pages[name], part) {
				t.Errorf("no %q in:\n%s", part, pages[name])
			}
		}
	}
}
