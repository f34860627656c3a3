package lua_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
	glua "github.com/yuin/gopher-lua"
)

const steerers = 2000

// Both sides steer at (400, 300) with the same arithmetic. They overshoot and come back, so none ever rests.
const (
	steerEach = `
local vx, vy = 0, 0
function update(e, dt)
	local dx, dy = 400 - Transform.x(e), 300 - Transform.y(e)
	local distance = math.sqrt(dx * dx + dy * dy) + 0.001
	vx = vx + (dx / distance * 90 - vx) * 0.1
	vy = vy + (dy / distance * 90 - vy) * 0.1
	Transform.move(e, vx * dt, vy * dt)
end`
	steerAll = `
local all = {}
for i = 1, %d do all[i] = {x = i %% 800, y = i %% 600, vx = 0, vy = 0} end
function update(dt)
	for i = 1, #all do
		local e = all[i]
		local dx, dy = 400 - e.x, 300 - e.y
		local distance = math.sqrt(dx * dx + dy * dy) + 0.001
		e.vx = e.vx + (dx / distance * 90 - e.vx) * 0.1
		e.vy = e.vy + (dy / distance * 90 - e.vy) * 0.1
		e.x = e.x + e.vx * dt
		e.y = e.y + e.vy * dt
	end
end`
)

// benchStock times a global function of a program on gopher-lua as it comes.
func benchStock(b *testing.B, source, function string, args ...glua.LValue) {
	l := glua.NewState()
	defer l.Close()
	must(b, l.DoString(source))
	call := glua.P{Fn: l.GetGlobal(function), Protect: true}
	runtime.GC()
	for b.Loop() {
		must(b, l.CallByParam(call, args...))
	}
}

func BenchmarkScriptFrameLua(b *testing.B) {
	b.Run("baseline", func(b *testing.B) {
		benchStock(b, fmt.Sprintf(steerAll, steerers), "update", glua.LNumber(pack.FixedStep))
	})
	b.Run("jengine", func(b *testing.B) {
		g := enginetest.Start(b, enginetest.Assets(map[string]string{"a.lua": steerEach}), jengine.WithScripts(lua.New()))
		g.Frames(1)
		for i := 1; i <= steerers; i++ {
			g.Spawn(transform.At(float64(i%800), float64(i%600)), pack.Script{Path: "a.lua"})
		}
		runtime.GC()
		for b.Loop() {
			g.Frames(1)
		}
	})
}

// churn makes records, sorts and groups them, reads the groups, and empties them.
const churn = `
local function byScore(a, b) return a.score < b.score end
function run()
	local seed, total = 1, 0
	for round = 1, 10 do
		local items = {}
		for i = 1, 200 do
			seed = seed * 16807 % 2147483647
			table.insert(items, {id = i, score = seed % 1000, at = {i, round}})
		end
		table.sort(items, byScore)
		local groups = {}
		for _, item in ipairs(items) do
			local name = "group" .. item.score % 16
			local group = groups[name] or {}
			groups[name] = group
			group[#group + 1] = item
		end
		for name, group in pairs(groups) do
			while #group > 0 do total = total + table.remove(group).at[1] end
			groups[name] = nil
		end
	end
	assert(total == 201000)
end`

func BenchmarkLuaTables(b *testing.B) {
	b.Run("baseline", func(b *testing.B) { benchStock(b, churn, "run") })
	b.Run("jengine", func(b *testing.B) { benchRun(b, churn) })
}
