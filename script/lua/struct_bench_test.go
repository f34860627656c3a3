package lua_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
	glua "github.com/yuin/gopher-lua"
)

// loopOf returns a function that runs a statement 200 times, with the entity e.
func loopOf(statement string) string {
	return fmt.Sprintf(`function update(e) for i = 1, 200 do %s end end`, statement)
}

// benchStatement times frames in which a script runs a statement. What that spawns is destroyed outside the timing.
func benchStatement(b *testing.B, statement string) {
	g := enginetest.Start(b, jengine.WithScripts(lua.New()), enginetest.Assets(map[string]string{
		"a.lua":         loopOf(statement),
		"bullet.prefab": `{"tags": ["bullet"], "components": {"transform": {}, "circle": {"radius": 2}}}`,
	}))
	g.Frames(1)
	g.Spawn(transform.At(1.5, 2.5), pack.Script{Path: "a.lua"})
	for b.Loop() {
		g.Frames(1)
		if g.World().Len() > 2000 {
			b.StopTimer()
			for _, e := range g.Tagged("bullet") {
				g.Destroy(e)
			}
			b.StartTimer()
		}
	}
}

func BenchmarkEntityGet(b *testing.B) {
	const statement = `local t = Entity.get(e, "transform")`
	b.Run("baseline", func(b *testing.B) {
		w := ecs.NewWorld()
		transforms := ecs.StoreOf[transform.Transform](w)
		e := w.Spawn()
		transforms.Set(e, transform.At(1.5, 2.5))
		l := glua.NewState()
		defer l.Close()
		vector := func(v pack.Vec) *glua.LTable {
			table := l.CreateTable(0, 2)
			table.RawSetString("x", glua.LNumber(v.X))
			table.RawSetString("y", glua.LNumber(v.Y))
			return table
		}
		l.SetGlobal("Entity", l.SetFuncs(l.NewTable(), map[string]glua.LGFunction{"get": func(l *glua.LState) int {
			t := transforms.Get(ecs.Entity(l.CheckNumber(1)))
			table := l.CreateTable(0, 4)
			table.RawSetString("position", vector(t.Position))
			table.RawSetString("rotation", glua.LNumber(t.Rotation))
			table.RawSetString("scale", vector(t.Scale))
			table.RawSetString("z", glua.LNumber(t.Z))
			l.Push(table)
			return 1
		}}))
		must(b, l.DoString(loopOf(statement)))
		for b.Loop() {
			l.Push(l.GetGlobal("update"))
			l.Push(glua.LNumber(e))
			must(b, l.PCall(1, 0, nil))
		}
	})
	b.Run("jengine", func(b *testing.B) { benchStatement(b, statement) })
}

// benchStatements times two statements against each other.
func benchStatements(b *testing.B, baseline, ours string) {
	b.Run("baseline", func(b *testing.B) { benchStatement(b, baseline) })
	b.Run("jengine", func(b *testing.B) { benchStatement(b, ours) })
}

func BenchmarkSpawnAt(b *testing.B) {
	benchStatements(b, `Entity.spawn("bullet.prefab")`, `Transform.spawn_at("bullet.prefab", i, 2)`)
}

func BenchmarkSpawnDefinition(b *testing.B) {
	benchStatements(b, `Entity.spawn("bullet.prefab")`,
		`Entity.spawn({prefab = "bullet.prefab", components = {transform = {position = {x = i, y = 2}}}})`)
}

// Both sides make the table, which is the script's own cost.
func BenchmarkDrawOptions(b *testing.B) {
	benchStatements(b, `local options = {z = i, world = true}; Draw.rect(i, 2, 3, 4, "#ff8800")`,
		`local options = {z = i, world = true}; Draw.rect(i, 2, 3, 4, "#ff8800", options)`)
}

func BenchmarkDrawLine(b *testing.B) {
	benchStatements(b, `local from, to = {x = i, y = 2}, {x = 3, y = i}; Draw.rect(i, 2, 3, 4, "#ff8800")`,
		`local from, to = {x = i, y = 2}, {x = 3, y = i}; Draw.line(from, to, 2, "#ff8800")`)
}

func BenchmarkEntitySet(b *testing.B) {
	benchStatements(b, `local at = {x = i, y = 2}; Transform.set_position(e, at.x, at.y)`,
		`Entity.set(e, "transform", "position", {x = i, y = 2})`)
}
