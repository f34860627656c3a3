package jengine_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// sparkPackages is one package in each language. Its component listens, moves, and destroys its entity in its third frame.
var sparkPackages = map[string]string{
	"sparks.lua": `return function(k)
		k.component("spark", { defaults = { age = 0, at = { x = 0, y = 0 } },
			add = function(e, spark) Game.on("wind", function() spark.age = 0 end) end,
			update = function(e, spark)
				spark.age = spark.age + 1
				Entity.set(e, "spark", "at.x", spark.age)
				if spark.age == 3 then Entity.destroy(e) end
			end })
		return { burst = function(n) for i = 1, n do Entity.spawn{ components = { spark = {} } } end end }
	end`,
	"sparks.js": `module.exports = k => {
		k.component("spark", { defaults: { age: 0, at: { x: 0, y: 0 } },
			add(e, spark) { Game.on("wind", () => { spark.age = 0 }) },
			update(e, spark) {
				Entity.set(e, "spark", "at.x", ++spark.age)
				if (spark.age == 3) Entity.destroy(e)
			} })
		return { burst(n) { for (let i = 0; i < n; i++) Entity.spawn({ components: { spark: {} } }) } }
	}`,
}

func BenchmarkScaleLuaComponents(b *testing.B) { benchmarkSparks(b, "sparks.lua") }
func BenchmarkScaleJSComponents(b *testing.B)  { benchmarkSparks(b, "sparks.js") }

// benchmarkSparks times the whole lives of n components of a package that is a script.
func benchmarkSparks(b *testing.B, path string) {
	atTwoSizes(b, func(b *testing.B, n int) func() {
		g := enginetest.Start(b, enginetest.Assets(sparkPackages), jengine.WithScripts(lua.New(), js.New()),
			jengine.WithPackages(pack.ScriptPackage(path)))
		return func() {
			g.Call("Sparks.burst", n)
			g.Frames(3)
		}
	})
}

// BenchmarkScalePluginHooks has a package add n hooks, and cancel each.
func BenchmarkScalePluginHooks(b *testing.B) {
	files := map[string]string{"ears.lua": `return function(k) return { churn = function(n)
		local cancels = {}
		for i = 1, n do cancels[i] = k.hook("update", print) end
		for i = 1, n do cancels[i]() end
	end } end`}
	atTwoSizes(b, func(b *testing.B, n int) func() {
		g := enginetest.Start(b, enginetest.Assets(files), jengine.WithScripts(lua.New()), jengine.WithPackages(pack.ScriptPackage("ears.lua")))
		return func() { g.Call("Ears.churn", n) }
	})
}
