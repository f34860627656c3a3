package js_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
)

const steerers = 2000

// Both sides steer at (400, 300) with the same arithmetic. They overshoot and come back, so none ever rests.
const (
	steerEach = `
let vx = 0, vy = 0
function update(e, dt) {
	const dx = 400 - Transform.x(e), dy = 300 - Transform.y(e)
	const distance = Math.sqrt(dx * dx + dy * dy) + 0.001
	vx += (dx / distance * 90 - vx) * 0.1
	vy += (dy / distance * 90 - vy) * 0.1
	Transform.move(e, vx * dt, vy * dt)
}`
	steerAll = `
const all = []
for (let i = 1; i <= %d; i++) all.push({x: i %% 800, y: i %% 600, vx: 0, vy: 0})
function update(dt) {
	for (let i = 0; i < all.length; i++) {
		const e = all[i]
		const dx = 400 - e.x, dy = 300 - e.y
		const distance = Math.sqrt(dx * dx + dy * dy) + 0.001
		e.vx += (dx / distance * 90 - e.vx) * 0.1
		e.vy += (dy / distance * 90 - e.vy) * 0.1
		e.x += e.vx * dt
		e.y += e.vy * dt
	}
}`
)

func BenchmarkScriptFrameJS(b *testing.B) {
	b.Run("baseline", func(b *testing.B) {
		rt := goja.New()
		_, err := rt.RunString(fmt.Sprintf(steerAll, steerers))
		must(b, err)
		update, _ := goja.AssertFunction(rt.Get("update"))
		dt := rt.ToValue(pack.FixedStep)
		runtime.GC()
		for b.Loop() {
			_, err := update(goja.Undefined(), dt)
			must(b, err)
		}
	})
	b.Run("jengine", func(b *testing.B) {
		g := enginetest.Start(b, enginetest.Assets(map[string]string{"a.js": steerEach}), jengine.WithScripts(js.New()))
		g.Frames(1)
		for i := 1; i <= steerers; i++ {
			g.Spawn(transform.At(float64(i%800), float64(i%600)), pack.Script{Path: "a.js"})
		}
		runtime.GC()
		for b.Loop() {
			g.Frames(1)
		}
	})
}
