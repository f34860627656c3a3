package jengine_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

// BenchmarkScaleEmit has a script listen to n names, and sends one message of each.
func BenchmarkScaleEmit(b *testing.B) {
	atTwoSizes(b, func(b *testing.B, n int) func() {
		source := fmt.Sprintf(`local names = {}
			for i = 1, %d do names[i] = "message" .. i Game.on(names[i], function() end) end
			function update() for i = 1, #names do Game.emit(names[i]) end end`, n)
		g := enginetest.Start(b, enginetest.Assets(map[string]string{"main.lua": source}), jengine.WithScripts(lua.New()))
		g.Spawn(pack.Script{Path: "main.lua"})
		return func() { g.Frames(1) }
	})
}

// inBulk gives n entities something, and takes it away again, oldest first.
func inBulk(b *testing.B, set func(h *pack.Host, e, other ecs.Entity, on bool)) {
	atTwoSizes(b, func(b *testing.B, n int) func() {
		g := enginetest.Start(b)
		other := g.Spawn()
		entities := make([]ecs.Entity, n)
		for i := range entities {
			entities[i] = g.Spawn()
		}
		return func() {
			for _, on := range []bool{true, false} {
				for _, e := range entities {
					set(g.Host, e, other, on)
				}
			}
		}
	})
}

func BenchmarkScaleRemoveTag(b *testing.B) {
	inBulk(b, func(h *pack.Host, e, _ ecs.Entity, on bool) {
		if on {
			h.AddTag(e, "hot")
		} else {
			h.RemoveTag(e, "hot")
		}
	})
}

func BenchmarkScaleSetName(b *testing.B) {
	inBulk(b, func(h *pack.Host, e, _ ecs.Entity, on bool) {
		if on {
			h.SetName(e, "egg")
		} else {
			h.SetName(e, "chick")
		}
	})
}

func BenchmarkScaleSetParent(b *testing.B) {
	inBulk(b, func(h *pack.Host, e, parent ecs.Entity, on bool) {
		if !on {
			parent = 0
		}
		h.Report(h.SetParent(e, parent))
	})
}

// BenchmarkScalePersistentChildren leaves a scene whose one parent has n children that stay.
func BenchmarkScalePersistentChildren(b *testing.B) {
	atTwoSizes(b, func(b *testing.B, n int) func() {
		g := enginetest.Start(b, jengine.WithScene("empty", func(*pack.Host) error { return nil }))
		g.Frames(1)
		children := make([]ecs.Entity, n)
		for i := range children {
			children[i] = g.Spawn(transform.At(1, 2))
			g.SetPersistent(children[i], true)
		}
		return func() {
			parent := g.Spawn(transform.At(0, 0))
			for _, child := range children {
				g.Report(g.SetParent(child, parent))
			}
			g.Call("Scene.go", "empty")
			g.Frames(1)
		}
	})
}

// BenchmarkScaleBagNumberKeys has a script write a table with number keys to each of n fields of one bag.
func BenchmarkScaleBagNumberKeys(b *testing.B) {
	atTwoSizes(b, func(b *testing.B, n int) func() {
		source := fmt.Sprintf(`function update(e)
			for i = 1, %d do Entity.set_custom(e, "Chests", "chest" .. i, {[3] = "sword"}) end
		end`, n)
		g := enginetest.Start(b, enginetest.Assets(map[string]string{"main.lua": source}), jengine.WithScripts(lua.New()))
		g.Spawn(pack.Script{Path: "main.lua"})
		return func() { g.Frames(1) }
	})
}
