package server_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/lua"
)

type sparse struct {
	Count int `json:"count,omitempty"`
	Next  *int
}

type hidden struct{ Inner int }

// Base is embedded by pointer, which needs a name that is exported.
type Base struct{ Level int }

// wantEachToArrive gives a room's entity one value of a component after another, and compares what a client has.
func wantEachToArrive[T any](t *testing.T, values ...T) {
	t.Run(reflect.TypeFor[T]().String(), func(t *testing.T) {
		var room *pack.Host
		game := goRoom(func(h *pack.Host, _ *server.System) {
			room = h
			h.Spawn(pack.Name("It"), pack.With(values[0]), server.Replicated{Keys: []string{"it"}})
		})
		table := roomtest.Start(t, append(game, withComponent[T]()), withKind(server.Kind{}))
		c := table.Join("duel", online.Options{})
		for _, value := range values {
			*ecs.Get[T](room.World(), room.Find("It")) = value
			table.Steps(15)
			want, _ := room.Field(room.Find("It"), "it", "")
			got, _ := c.Field(c.Find("It"), "it", "")
			if !reflect.DeepEqual(got, want) {
				t.Errorf("the client has %v, want %v", got, want)
			}
		}
	})
}

func withComponent[T any]() jengine.Option {
	return jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		pack.Register(h, pack.Component[T]{Key: "it"})
		return nil
	}))
}

func TestComponentsOfUnusualTypesArriveAsTheyAre(t *testing.T) {
	type (
		health   int
		title    string
		list     []string
		counts   map[string]int
		pointer  struct{ To *sparse }
		nested   struct{ To *pointer }
		slice    struct{ Of []sparse }
		array    struct{ Of [1]sparse }
		table    struct{ Of map[int]sparse }
		anything struct{ Is any }
		embeds   struct {
			hidden
			*Base
		}
		forms struct {
			Wait  time.Duration
			When  time.Time
			Bytes []byte
			Tint  pack.Color
			Area  pack.Rect
			Maybe *pack.Vec
		}
	)
	full := sparse{Count: 3, Next: new(4)}
	wantEachToArrive[health](t, 1, 0, -5)
	wantEachToArrive[title](t, "a", "")
	wantEachToArrive(t, list{"a", "b"}, nil, list{"c"})
	wantEachToArrive(t, counts{"a": 1}, counts{"b": 2}, nil)
	wantEachToArrive(t, full, sparse{}, full)
	wantEachToArrive(t, pointer{&full}, pointer{&sparse{}}, pointer{}, pointer{&full})
	wantEachToArrive(t, nested{&pointer{&full}}, nested{&pointer{&sparse{}}}, nested{&pointer{}})
	wantEachToArrive(t, slice{[]sparse{full}}, slice{[]sparse{{}}}, slice{})
	wantEachToArrive(t, array{[1]sparse{full}}, array{})
	wantEachToArrive(t, table{map[int]sparse{1: full}}, table{map[int]sparse{1: {}}}, table{})
	wantEachToArrive(t, anything{map[string]any{"a": 1.0}}, anything{map[string]any{"b": 1.0}}, anything{}, anything{"a"})
	wantEachToArrive(t, embeds{hidden{1}, &Base{2}}, embeds{hidden{3}, nil})
	wantEachToArrive(t, forms{time.Second, time.Unix(5, 0).UTC(), []byte{1, 255}, pack.RGB(0x102030), pack.Rect{}, new(pack.V(1, 2))}, forms{})
}

func TestAScriptsComponentIsSentInWhateverFormItIsLeft(t *testing.T) {
	var room *pack.Host
	game := goRoom(func(h *pack.Host, _ *server.System) {
		room = h
		h.Spawn(pack.Script{Path: "room.lua"})
	})
	table := roomtest.Start(t, append(game, jengine.WithScripts(lua.New()), jengine.WithProject(fstest.MapFS{
		"project.jengine": {Data: []byte(`{"settings": {"plugins": ["ship.lua"]}}`)},
		"assets/ship.lua": {Data: []byte(`return function(k)
			k.component("ship", { defaults = { fuel = 0, velocity = { x = 0, y = 0 }, cargo = {} }, update = function(e, ship)
			  if not Entity.has(e, "replicated") then return end
			  ship.fuel, ship.velocity, ship.cargo = 7, { 3, 4 }, { "ore" }
			  ship.think, ship.self = function() end, ship
			end })
		end`)},
		"assets/room.lua": {Data: []byte(`Entity.spawn({ name = "Ship", components = { ship = {}, replicated = { keys = { "ship" } } } })`)},
	}), jengine.WithPackages(server.New())), withKind(server.Kind{}))
	c := table.Join("duel", online.Options{})
	table.Steps(15)
	got, err := c.Field(c.Find("Ship"), "ship", "")
	if fmt.Sprint(got) != "map[cargo:[ore] fuel:7 velocity:map[x:3 y:4]]" || room.Err() != nil {
		t.Errorf("the client has %v (%v), and the room has reported %v", got, err, room.Err())
	}
}

func TestKeysThatWouldMisleadAreRefused(t *testing.T) {
	type tree struct {
		Target   ecs.Entity
		Branches []tree
	}
	type outline struct{ Points []outline }
	type it struct {
		Tree    tree
		Outline outline
		Dotted  int `json:"a.b"`
		Place   pack.Vec
	}
	var room *pack.Host
	game := goRoom(func(h *pack.Host, _ *server.System) { room = h })
	roomtest.Start(t, append(game, withComponent[it]()), withKind(server.Kind{})).Join("duel", online.Options{})
	for _, c := range []struct{ keys, ownerKeys, want string }{
		{"it.tree", "", "it.tree.branches cannot be sent: it has entities inside a type that contains itself"},
		{"it.a.b", "", "it.a.b cannot be sent: its key has a dot"},
		{"custom.Stats.place.x", "", "is not a bag or one of its own fields"},
		{"it.place", "it.place.x", `all get "it.place.x" already, by the key "it.place"`},
		{"custom.Hand", "custom.Hand.cards", `all get "custom.Hand.cards" already`},
		{"", "transform", `all get "transform" already`},
		{"it.tree.target it.outline it.place.x", "it.place", "<nil>"},
	} {
		fields := map[string]any{"keys": strings.Fields(c.keys), "owner_keys": strings.Fields(c.ownerKeys)}
		if err := room.AddComponent(room.Spawn(), "replicated", fields); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("with %v: got %v, want %s", fields, err, c.want)
		}
	}
}
