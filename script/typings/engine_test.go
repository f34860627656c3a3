package typings_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/reference"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/typings"
)

// kites returns a game with a package in a script, which prints the names in its k.
func kites(t *testing.T) *enginetest.Game {
	t.Helper()
	return enginetest.Start(t, jengine.WithScripts(lua.New()), jengine.WithPackages(pack.ScriptPackage("kites.lua")),
		enginetest.Assets(map[string]string{"kites.lua": `return function(k)
			for name in pairs(k) do print(name) end
			k.component("kite", { doc = "Flies.", defaults = { tail = { x = 0, y = 9 }, tint = "#ff0000", high = true, bows = {} } })
			k.component("3-line")
			return { count = function() return 0 end, is_hook = function(name) return not pcall(k.emit, name) end }
		end`}))
}

func TestAnEnginesComponentsAndPackagesAreDeclared(t *testing.T) {
	t.Parallel()
	g := kites(t)
	typeScript, luaText := reference.Typings(g.Host)
	wantLines(t, typeScript,
		"interface ComponentKite {\n    bows: any;\n    high: boolean;\n    tail: jengine.Vec;\n    tint: string;\n  }",
		"/** Flies. */\n    kite: jengine.ComponentKite;", `"3-line": jengine.Component3Line;`, "transform: jengine.Transform;",
		"count(...args: any[]): any;", "declare const args: any;",
	)
	wantLines(t, luaText, "---@field kite jengine.ComponentKite # Flies.", "function Kites.count(...) end", "---@type any\nargs = nil")
	vm, err := lua.New().Open(script.NewRegistry())
	if err == nil {
		err = vm.Load("typings.lua", luaText)
	}
	if err != nil {
		t.Errorf("the file is not Lua: %v", err)
	}

	// The declarations of k are written by hand, so they are compared with the real one.
	for name := range strings.FieldsSeq(g.Output.String()) {
		if !regexp.MustCompile(`(?m)^    ` + name + `[(<]`).Match(typeScript) {
			t.Errorf("TypeScript lacks k.%s", name)
		}
		wantLines(t, luaText, "---@field "+name+" fun(")
	}
	hooks := regexp.MustCompile(`(?m)^---\| "(\w+)"$`).FindAllSubmatch(luaText, -1)
	for _, hook := range hooks {
		name := string(hook[1])
		wantLines(t, typeScript, "    "+name+": [")
		if g.Call("Kites.is_hook", name) != true {
			t.Errorf("the engine has no hook %s", name)
		}
	}
	if len(hooks) == 0 || g.Output.Len() == 0 {
		t.Error("nothing was compared")
	}
}

func TestArgsIsDeclaredOnceAndOnlyForAnEngine(t *testing.T) {
	t.Parallel()
	if text := string(typings.TypeScript(shop())); strings.Contains(text, "const args") || strings.Contains(text, "interface kit") {
		t.Error("a registry with no engine has the engine's declarations")
	}
	text := string(typings.TypeScriptWith(shop(), typings.Engine(), typings.Global[string]("args", "")))
	if strings.Count(text, "declare const args") != 1 || !strings.Contains(text, "declare const args: string") {
		t.Error("the program's own args does not stand alone")
	}
}
