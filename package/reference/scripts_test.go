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
	"github.com/jengine-go/jengine/script/ts"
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

func TestAScriptsCallsShowTheirParametersAndComments(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithScripts(lua.New(), ts.New()),
		jengine.WithPackages(pack.ScriptPackage("wind.lua"), pack.ScriptPackage("kite.ts")),
		enginetest.Assets(map[string]string{
			"wind.lua": strings.ReplaceAll(`local api = { type = type }
				---Turns it <round>,
				---or | back.
				---@param degrees number
				function api.turn(degrees) end
				-- A blank line parts this from the function.

				local function calm() end
				return function(k)
					k.component("sail", {
						-- A callback.
						add = function(e, sail) end,
					})
					return {
						-- Adds a gust.
						add = function(force, ...) end,
						turn = api.turn, calm = calm, kind = api.type,
					}
				end`, "\n", "\r\n"),
			"kite.ts": `export default () => ({
				/**
				 * Lets it out.
				 * @param metres how far
				 */
				fly(metres: number): void {},
				/** How high it is. */
				height: (): number => 1,
				// Pulls it in.
				reel: metres => {},
			})`,
		}))
	pages, err := reference.Generate(g.Host, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{
		"| `Wind.turn(degrees)` | any | Turns it \\<round>, or \\| back. |",
		"| `Wind.calm()` | any | A function of wind.lua. |",
		"| `Wind.add(force, ...)` | any | Adds a gust. |",
		"| `Wind.kind(...args: any)` | any | A function of wind.lua. |",
		"| `Kite.fly(metres: number)` | any | Lets it out. |",
		"| `Kite.height()` | any | How high it is. |",
		"| `Kite.reel(metres)` | any | Pulls it in. |",
	} {
		if both := pages["wind.md"] + pages["kite.md"]; !strings.Contains(both, row) {
			t.Errorf("no %q in:\n%s", row, both)
		}
	}
}
