package jengine_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/plaindata"
)

// FuzzComponentsAndCommands gives every built-in component and command values that are of the right type, but absurd.
// They may be refused, and must not make anything panic or hang.
func FuzzComponentsAndCommands(f *testing.F) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, &image.Gray{Pix: bytes.Repeat([]byte{200}, 32*32), Stride: 32, Rect: image.Rect(0, 0, 32, 32)}); err != nil {
		f.Fatal(err)
	}
	files := enginetest.Assets(map[string]string{
		"a.png":    picture.String(),
		"a.json":   `{"grid": {"width": 8, "height": 8}, "clips": {"a": {"from": 0, "to": 3, "fps": 12}}}`,
		"a.prefab": `{"name": "a", "components": {"transform": {}, "rect": {}}}`,
		"a.lua":    `Game.emit("callback", function(e) if type(e) == "number" then pcall(Entity.destroy, e) end end)`,
	})
	for seed := range 20 {
		f.Add(fmt.Sprint("seed ", seed))
	}
	f.Fuzz(func(t *testing.T, seed string) {
		g := enginetest.Start(t, files, jengine.WithSize(64, 36), jengine.WithScripts(lua.New()))
		m := &monkey{Rand: rand.New(rand.NewChaCha8(sha256.Sum256([]byte(seed)))), t: t, game: g}
		pack.Messages.On(g.Host, func(message pack.Message) { m.callback = message.Data })
		g.Frames(1)
		g.Spawn(pack.Script{Path: "a.lua"})
		for range 300 {
			m.act()
		}
		g.Close()
		m.check("closing", nil)
	})
}

type monkey struct {
	*rand.Rand
	t        *testing.T
	game     *enginetest.Game
	callback any
}

func oneOf[T any](m *monkey, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *monkey) act() {
	switch roll := m.IntN(40); {
	case roll == 0:
		m.screenshot()
	case roll < 6:
		m.game.Step(oneOf(m, pack.FixedStep, pack.FixedStep, 0, 0.25))
		m.check("a frame", nil)
	case roll < 9:
		m.call("Entity.spawn", "a.prefab")
	case roll < 22:
		c := oneOf(m, m.game.Components()...)
		m.call("Entity.add", m.entity(), c.Key, m.value(c.Default.Type(), 0))
	default:
		f := oneOf(m, m.game.Registry().GoFuncs()...)
		var args []any
		for _, p := range f.Params {
			args = append(args, m.value(p.Type, 0))
		}
		m.call(f.Name, args...)
	}
}

// screenshot passes over a frame with a storm of particles, which takes seconds in software: the fuzzer would call that a hang.
func (m *monkey) screenshot() {
	renderer, vertices := render.From(m.game.Host), 0
	for _, run := range renderer.List().Runs {
		vertices += len(run.Vertices)
	}
	if vertices < 4000 {
		renderer.Screenshot()
	}
}

func (m *monkey) call(name string, args ...any) {
	if _, err := m.game.Registry().Call(name, args...); err != nil {
		m.check(name, err)
		return
	}
	text, _ := json.Marshal(args)
	m.t.Logf("%s %s", name, text)
}

func (m *monkey) check(what string, err error) {
	if all := fmt.Sprint(err, m.game.Errors()); strings.Contains(all, "panic") {
		m.t.Fatalf("%s: %s", what, all)
	}
}

func (m *monkey) entity() any {
	return float64(oneOf(m, append(m.game.World().Entities(), 0)...))
}

func (m *monkey) number() float64 {
	if m.IntN(4) > 0 {
		return oneOf[float64](m, 0, 1, 1, 2, 3, 8, 30)
	}
	return oneOf[float64](m, -1, 0.5, 1e-9, 1e-300, 1000, 1<<20, 1<<31, -1<<31, 1<<53, 1e300, -1e300, 1.7e308)
}

// value returns plain data that would decode into t.
func (m *monkey) value(t reflect.Type, depth int) any {
	switch zero := reflect.New(t).Interface().(type) {
	case *ecs.Entity, *pack.Ref:
		return m.entity()
	case *pack.Color:
		return oneOf(m, "#fff", "#00000000")
	case *pack.Asset:
		return oneOf(m, "a.png", "a.png", "a.json", "a.prefab", "")
	case *script.Func:
		return m.callback
	case plaindata.Enum:
		return oneOf(m, zero.Enum()...)
	}
	switch t.Kind() {
	case reflect.Bool:
		return m.IntN(2) == 0
	case reflect.String:
		return oneOf(m, "a", "a", "a", "", "0", "a.png", "a.prefab", "position", "é\n\x00 á", oneOf(m, m.game.Components()...).Key)
	case reflect.Pointer:
		return m.value(t.Elem(), depth)
	case reflect.Interface:
		return m.value(oneOf(m, reflect.TypeFor[float64](), reflect.TypeFor[string](), reflect.TypeFor[pack.Vec]()), depth)
	case reflect.Slice, reflect.Array:
		list := make([]any, m.IntN(max(7-3*depth, 1)))
		for i := range list {
			list[i] = m.value(t.Elem(), depth+1)
		}
		return list
	case reflect.Map:
		return map[string]any{"a": m.value(t.Elem(), depth+1)}
	case reflect.Struct:
		fields := map[string]any{}
		for _, f := range plaindata.Fields(t) {
			if m.IntN(2) == 0 && depth < 4 {
				fields[f.Key] = m.value(f.Type, depth+1)
			}
		}
		return fields
	default:
		return m.number()
	}
}
