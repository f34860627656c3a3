package online_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

// unit has a field of each kind.
type unit struct {
	Health int
	Fuel   float64 `precision:"0.5"`
	Exact  float64
	Alive  bool
	Title  string
	Tint   pack.Color
	Target ecs.Entity
	Squad  []ecs.Entity
	Leader pack.Ref
	Items  map[string]int
}

type (
	secret struct{ Code int }
	marker struct{}
)

func components(h *pack.Host) error {
	pack.Register(h, pack.Component[unit]{Key: "unit"})
	pack.Register(h, pack.Component[secret]{Key: "secret"})
	pack.Register(h, pack.Component[marker]{Key: "marker"})
	return nil
}

// game is a server with one kind of room, and that room's engine once there is one.
type game struct {
	*roomtest.Table
	room *pack.Host
}

func start(t *testing.T, kind server.Kind, enter func(h *pack.Host), more ...jengine.Option) *game {
	g := &game{}
	kind.Scene = "room"
	g.Table = roomtest.Start(t, append(more, jengine.WithPackages(pack.Func(components)), jengine.WithScene("room", func(h *pack.Host) error {
		g.room = h
		enter(h)
		return nil
	})), server.WithRoom("room", kind))
	return g
}

func (g *game) join(line net.BadLine, more ...jengine.Option) *roomtest.Client {
	return g.Ask(g.Client(line, more...), "room", online.Options{})
}

func position(h *pack.Host, name string) pack.Vec { return transform.From(h).Of(h.Find(name)).Position }

// meddler changes a room at random.
type meddler struct {
	h    *pack.Host
	dice *rand.Rand
	all  []ecs.Entity
}

func (m *meddler) any() ecs.Entity { return m.all[m.dice.IntN(len(m.all))] }

func (m *meddler) spawn() {
	m.all = append(m.all, m.h.Spawn(transform.At(0, 0), pack.With(unit{}), pack.With(secret{m.dice.Int() % 1000}), server.Replicated{
		Keys: []string{"transform", "unit", "marker", "custom.Notes"}, OwnerKeys: []string{"secret"}, Range: 150,
	}))
}

func (m *meddler) change() {
	h, d := m.h, m.dice
	m.all = slices.DeleteFunc(m.all, func(e ecs.Entity) bool { return !h.World().Alive(e) })
	for len(m.all) < 25 {
		m.spawn()
	}
	e := m.any()
	u, r := ecs.Get[unit](h.World(), e), ecs.Get[server.Replicated](h.World(), e)
	changes := []func(){
		func() { h.Destroy(e) },
		func() { transform.From(h).Of(e).Position = pack.V(float64(d.IntN(6400))/16, float64(d.IntN(6400))/16) },
		func() { transform.From(h).Of(e).Z = d.Float64() },
		func() {
			u.Health, u.Fuel, u.Exact, u.Alive = d.IntN(200)-100, float64(d.IntN(99))/2, d.Float64(), d.IntN(2) == 0
		},
		func() { u.Title, u.Tint = fmt.Sprint("é", d.IntN(3)), pack.RGB(d.Uint32()) },
		func() {
			u.Target, u.Squad, u.Leader = m.any(), []ecs.Entity{m.any(), m.any()}, pack.Ref{Entity: m.any()}
		},
		func() { u.Items = map[string]int{fmt.Sprint(d.IntN(3)): d.IntN(9)} },
		func() { h.SetName(e, fmt.Sprint("name", d.IntN(5))) },
		func() { h.AddTag(e, fmt.Sprint("tag", d.IntN(3))) },
		func() { h.RemoveTag(e, fmt.Sprint("tag", d.IntN(3))) },
		func() { _ = h.SetParent(e, m.any()) },
		func() { _ = h.SetParent(e, 0) },
		func() { h.Add(e, pack.With(marker{})) },
		func() { ecs.Remove[marker](h.World(), e) },
		func() { h.Report(h.SetCustom(e, "Notes", fmt.Sprint("n", d.IntN(2)), []any{nil, 1, "a"}[d.IntN(3)])) },
		func() { r.Owner = d.IntN(4) },
		func() {
			r.To = []server.Audience{server.ToAll, server.ToOwner, server.ToNear, server.ToRule}[d.IntN(4)]
		},
	}
	changes[d.IntN(len(changes))]()
}

func isEven(seat int, e ecs.Entity) bool { return (seat+e.Index())%2 == 0 }

// maySee is the rules of visibility, written the slow and plain way.
func (m *meddler) maySee(seat int, e ecs.Entity) bool {
	h := m.h
	r := ecs.Get[server.Replicated](h.World(), e)
	if r == nil || h.Parent(e) != 0 && !m.maySee(seat, h.Parent(e)) {
		return false
	}
	isNear := slices.ContainsFunc(m.all, func(other ecs.Entity) bool {
		own := ecs.Get[server.Replicated](h.World(), other)
		return own != nil && own.Owner == seat && transform.From(h).World(other).Position.Distance(transform.From(h).World(e).Position) <= r.Range
	})
	return r.Owner == seat || r.To == "" || r.To == server.ToAll || r.To == server.ToNear && isNear || r.To == server.ToRule && isEven(seat, e)
}

// describe writes an entity out, with each reference as id gives it.
func describe(h *pack.Host, e ecs.Entity, withSecret bool, id func(ecs.Entity) ecs.Entity) string {
	u := *ecs.Get[unit](h.World(), e)
	u.Target, u.Leader.Entity, u.Squad = id(u.Target), id(u.Leader.Entity), slices.Clone(u.Squad)
	for i := range u.Squad {
		u.Squad[i] = id(u.Squad[i])
	}
	place, _ := h.Field(e, "transform", "")
	notes, _ := h.Custom(e, "Notes", "")
	if notes == nil {
		notes = map[string]any{}
	}
	text := fmt.Sprint(h.Name(e), slices.Sorted(slices.Values(h.Tags(e))), id(h.Parent(e)), place, u, notes, ecs.Has[marker](h.World(), e))
	if s := ecs.Get[secret](h.World(), e); s != nil && withSecret {
		text += fmt.Sprint(*s)
	}
	return text
}

func (m *meddler) wantView(t *testing.T, c *roomtest.Client) {
	t.Helper()
	seat := c.Online.Seat()
	want, got := map[ecs.Entity]string{}, map[ecs.Entity]string{}
	for _, e := range m.h.World().Entities() {
		if m.maySee(seat, e) {
			want[e] = describe(m.h, e, ecs.Get[server.Replicated](m.h.World(), e).Owner == seat, func(e ecs.Entity) ecs.Entity {
				if m.maySee(seat, e) {
					return e
				}
				return 0
			})
		}
	}
	roomsID := func(e ecs.Entity) ecs.Entity {
		if replica := ecs.Get[online.Replica](c.World(), e); replica != nil {
			return replica.ID
		}
		return e
	}
	for _, e := range c.World().Entities() {
		got[roomsID(e)] = describe(c.Host, e, true, roomsID)
	}
	if !reflect.DeepEqual(got, want) {
		for e := range want {
			if got[e] != want[e] {
				t.Errorf("seat %d, entity %d:\n got %s\nwant %s", seat, e, got[e], want[e])
			}
		}
		t.Fatalf("seat %d has %d entities, and should have %d", seat, len(got), len(want))
	}
}

func TestEveryClientEndsWithTheRoomsViewAndMessages(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := &meddler{dice: rand.New(rand.NewPCG(seed, 0))}
			heard, returns := map[int][]int{}, 0
			g := start(t, server.Kind{}, func(h *pack.Host) {
				m.h = h
				server.AddRule(h, isEven)
				server.Returned.On(h, func(int) { returns++ })
				server.On(h, "count", func(seat, n int) {
					heard[seat] = append(heard[seat], n)
					h.Report(server.From(h).Send(seat, "count", n))
				})
			})
			echoes := make([][]int, 3)
			for i := range echoes {
				c := g.join(net.BadLine{Delay: 60 * time.Millisecond, Jitter: 80 * time.Millisecond, CutEvery: 5 * time.Second, CutFor: time.Second / 2, Seed: seed*10 + uint64(i)})
				online.On(c.Host, "count", func(n int) { echoes[i] = append(echoes[i], n) })
			}
			var counted []int
			for range 8 {
				for range 120 {
					m.change()
					m.change()
					counted = append(counted, len(counted))
					for _, c := range g.Clients {
						c.Call("Online.send", "count", len(counted)-1)
					}
					g.Steps(1)
				}
				if m.dice.IntN(2) == 0 {
					g.Clients[0].Report(g.Clients[0].Go("client"))
				}
				g.Steps(180) // longer than any cut, and its reconnection
				for i, c := range g.Clients {
					m.wantView(t, c)
					if !slices.Equal(heard[i+1], counted) || !slices.Equal(echoes[i], counted) {
						t.Fatalf("of %d messages from seat %d, the room has %d and has echoed %d", len(counted), i+1, len(heard[i+1]), len(echoes[i]))
					}
				}
			}
			if returns < 10 {
				t.Errorf("there were only %d reconnections", returns)
			}
		})
	}
}

func TestThePictureMovesSmoothlyOverAJitteryLine(t *testing.T) {
	g := start(t, server.Kind{}, func(h *pack.Host) {
		h.Spawn(pack.Name("Ball"), transform.At(0, 0), pack.With(unit{}), server.Replicated{Keys: []string{"transform", "unit"}},
			pack.OnFixedUpdate(func(e ecs.Entity, _ float64) {
				transform.From(h).Move(e, pack.V(2, 0))
				u := ecs.Get[unit](h.World(), e)
				u.Fuel, u.Exact = u.Fuel+2, u.Exact+2
			}))
	})
	c := g.join(net.BadLine{Delay: 50 * time.Millisecond, Jitter: 30 * time.Millisecond})
	g.Steps(120)
	for range 300 {
		before := position(c.Host, "Ball").X
		g.Steps(1)
		x, u := position(c.Host, "Ball").X, ecs.Get[unit](c.World(), c.Find("Ball"))
		if step := x - before; step < 1.85 || step > 2.15 || u.Fuel != x || int(u.Exact)%6 != 0 {
			t.Fatalf("it has moved %v, to %v, with %+v", step, x, *u)
		}
	}
	ball := g.room.Find("Ball")
	transform.From(g.room).Of(ball).Position.Y = 300
	g.room.Report(server.From(g.room).Snap(ball))
	for range 30 {
		if g.Steps(1); position(c.Host, "Ball").Y != 0 && position(c.Host, "Ball").Y != 300 {
			t.Fatalf("a snap slides through %v", position(c.Host, "Ball"))
		}
	}
}

func TestAChildOfAnEntityThatIsNotReplicatedIsPlacedInTheWorld(t *testing.T) {
	g := start(t, server.Kind{}, func(h *pack.Host) {
		h.Spawn(transform.At(100, 0), pack.Child(pack.Name("Lamp"), transform.At(5, 7), server.Replicated{}))
	})
	if at := position(g.join(net.BadLine{}).Host, "Lamp"); at != pack.V(105, 7) {
		t.Errorf("it is at %v", at)
	}
}

func TestScriptsComponentsBagsAndPrefabs(t *testing.T) {
	files := fstest.MapFS{
		"project.jengine": {Data: []byte(`{"settings": {"plugins": ["ship.lua"]}}`)},
		"assets/ship.lua": {Data: []byte(`return function(k) k.component("ship", { defaults = { fuel = 0, chasing = 0, plan = "" } }) end`)},
		"assets/room.lua": {Data: []byte(`
			local gem = Entity.spawn({ name = "Gem", components = { replicated = {} } })
			Entity.spawn({ name = "Ship", custom = { Stats = { gold = 5, pin = 1234, loot = { gem } } }, components = {
			  transform = { position = { 3, 4 } }, ship = { fuel = 0.27, chasing = gem, plan = "secret" },
			  replicated = { owner = 1, prefab = "look.prefab", keys = { "transform.position", "ship.fuel", "ship.chasing", "custom.Stats.gold", "custom.Stats.loot" } } } })`)},
		"assets/look.prefab": {Data: []byte(`{"tags": ["drawn"], "components": {"transform": {"z": 9}, "circle": {}, "script": {"path": "look.lua"}}}`)},
		"assets/look.lua": {Data: []byte(`function init(e)
			local ship, stats, at = Entity.get(e, "ship"), Entity.get_custom(e, "Stats"), Entity.get(e, "transform")
			print(Online.owns(e), Online.owner(e), Online.entity(Online.id(e)) == e, at.position.x, at.z, ship.fuel, ship.plan == "", stats.gold, stats.pin)
			print(Entity.name(ship.chasing), Entity.name(stats.loot[1]))
		end`)},
	}
	kind := server.Kind{Precision: map[string]float64{"ship": 0.1}, References: []string{"ship.chasing", "custom.Stats.loot.*"}}
	g := start(t, kind, func(h *pack.Host) { h.Spawn(pack.Script{Path: "room.lua"}) }, jengine.WithProject(files), jengine.WithScripts(lua.New()))
	c := g.Client(net.BadLine{})
	c.SetName(c.Spawn(), "So that the ids differ")
	g.Ask(c, "room", online.Options{})
	if got := strings.Join(strings.Fields(c.Output.String()), " "); got != "true 1 true 3 9 0.3 true 5 nil Gem Gem" || !c.HasTag(c.Find("Ship"), "drawn") {
		t.Error(got)
	}
}

func TestWrongKeysAreRefusedAndWhatCannotBeSentIsReported(t *testing.T) {
	g := start(t, server.Kind{}, func(*pack.Host) {})
	c := g.join(net.BadLine{})
	for fields, want := range map[string]any{
		`unknown component "unti"; did you mean "unit"?`: map[string]any{"keys": []string{"unti"}},
		`did you mean "unit.fuel"?`:                      map[string]any{"owner_keys": []string{"unit.fule"}},
		"needs a range":                                  map[string]any{"to": "near"},
	} {
		if err := g.room.AddComponent(g.room.Spawn(), "replicated", want); err == nil || !strings.Contains(err.Error(), fields) {
			t.Errorf("got %v, want %s", err, fields)
		}
	}
	e := g.room.Spawn(pack.Name("Ball"), pack.With(unit{Exact: 1}), server.Replicated{Keys: []string{"unit"}})
	g.Steps(20)
	zero := 0.0
	*ecs.Get[unit](g.room.World(), e) = unit{Exact: zero / zero, Health: 3}
	g.Steps(20)
	if u, log := ecs.Get[unit](c.World(), c.Find("Ball")), g.Logged.Take(); u.Exact != 1 || u.Health != 3 || !strings.Contains(log, "unit.exact: NaN is not a finite number") {
		t.Errorf("the client has %+v, and the log is %s", *u, log)
	}
}

func TestARestoreDoesNotRewindTheRoom(t *testing.T) {
	g := start(t, server.Kind{}, func(h *pack.Host) {
		h.Spawn(pack.Name("Old"), server.Replicated{})
	})
	c := g.join(net.BadLine{})
	var past pack.Snapshot
	if err := c.Snapshot(&past); err != nil {
		t.Fatal(err)
	}
	save := c.SaveJSON()
	g.room.Destroy(g.room.Find("Old"))
	g.room.Spawn(pack.Name("New"), server.Replicated{})
	for _, restore := range []func() error{func() error { return c.Restore(&past) }, func() error { return c.LoadJSON(save) }} {
		g.Steps(30)
		if err := restore(); err != nil {
			t.Fatal(err)
		}
		g.Steps(30)
		if c.Online.Status() != online.Joined || c.Find("New") == 0 || c.World().Len() != 1 {
			t.Errorf("it is %s, with %d entities", c.Online.Status(), c.World().Len())
		}
	}
}

func TestAParentsNewPrefabDoesNotHideItsChild(t *testing.T) {
	g := start(t, server.Kind{}, func(h *pack.Host) {
		child := h.Spawn(pack.Name("Child"), server.Replicated{})
		h.Report(h.SetParent(child, h.Spawn(pack.Name("Parent"), server.Replicated{})))
	}, enginetest.Assets(map[string]string{"new.prefab": `{"tags": ["new"]}`}))
	c := g.join(net.BadLine{})
	ecs.Get[server.Replicated](g.room.World(), g.room.Find("Parent")).Prefab = "new.prefab"
	for range 30 {
		if g.Steps(1); c.Find("Child") == 0 || c.Parent(c.Find("Child")) != c.Find("Parent") {
			t.Fatal("the child has gone")
		}
	}
	if !c.HasTag(c.Find("Parent"), "new") {
		t.Error("the parent was not made anew")
	}
}
