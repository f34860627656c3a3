package inspector

import (
	"encoding/json"
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/lua"
)

func TestADefinitionSpawnsTheSameEntity(t *testing.T) {
	t.Parallel()
	b := start(t)
	b.SetPersistent(b.car, true)
	ecs.Get[motor](b.World(), b.car).Log = make([]int, 2*maxParts)
	b.Call("entity_set_custom", float64(b.car), "Gauge", "fuel", 4.0)
	b.Call("entity_set_custom", float64(b.car), "Notes", "owner", "Q&A")
	text, err := From(b.Host).define(definitionRequest{b.car})
	if err != nil || !strings.Contains(text, "Q&A") {
		t.Fatalf("%v: %s", err, text)
	}
	var data any
	if err := json.Unmarshal([]byte(text), &data); err != nil {
		t.Fatal(err)
	}
	twin, err := b.SpawnData(data)
	if err != nil {
		t.Fatal(err)
	}
	owner, _ := b.Custom(twin, "Notes", "owner")
	sameEntity := b.Persistent(twin) && b.Name(twin) == "Car" && b.HasTag(twin, "red")
	sameData := owner == "Q&A" && ecs.Get[gauge](b.World(), twin).Fuel == 4 && len(ecs.Get[motor](b.World(), twin).Log) == 2*maxParts
	if !sameEntity || !sameData {
		t.Errorf("the copy lacks something: %.600s", text)
	}

	ecs.Get[motor](b.World(), b.car).Worn = math.NaN()
	b.want("definition", `{"entity": CAR}`, http.StatusBadRequest, "NaN")
	b.want("definition", `{"entity": 999}`, http.StatusBadRequest, "does not exist")
}

func TestADefinitionLeavesOutWhatAScriptAddedToItsComponent(t *testing.T) {
	t.Parallel()
	files := map[string]string{"p.lua": `return function(k)
		k.component("bob", { defaults = { height = 1 }, add = function(e, bob) bob.phase, bob.self = 0, bob end })
	end`}
	g := enginetest.Start(t, enginetest.Assets(files), jengine.WithScripts(lua.New()),
		jengine.WithPackages(New(WithAddress("")), pack.ScriptPackage("p.lua")))
	e := g.Spawn()
	g.Call("Entity.add", e, "bob", map[string]int{"height": 4})
	text, err := From(g.Host).define(definitionRequest{e})
	if err != nil || !strings.Contains(text, `"height": 4`) || strings.Contains(text, "phase") {
		t.Errorf("%v: %s", err, text)
	}
}

func TestAddingAComponent(t *testing.T) {
	t.Parallel()
	b := start(t)
	b.want("add", `{"entity": CAR, "component": "motor"}`, http.StatusBadRequest, "already has")
	b.Call("entity_remove", float64(b.car), "motor")
	b.want("add", `{"entity": CAR, "component": "motor", "fields": {"speed": 101}}`, http.StatusBadRequest, "outside the range")
	b.want("add", `{"entity": CAR, "component": "motor", "fields": {"log": [7]}}`, http.StatusOK, "")
	if m := ecs.Get[motor](b.World(), b.car); m == nil || m.Speed != 10 || len(m.Log) != 1 {
		t.Errorf("the motor is %+v", m)
	}

	type frame struct{ Area pack.Rect }
	pack.Register(b.Host, pack.Component[frame]{Key: "frame", Default: frame{pack.Rect{W: 5, H: 6}}})
	b.want("add", `{"entity": CAR, "component": "frame", "fields": {"area.x": 1, "area.w": 3}}`, http.StatusOK, "")
	if f := ecs.Get[frame](b.World(), b.car); f == nil || f.Area != (pack.Rect{X: 1, W: 3, H: 6}) {
		t.Errorf("the frame is %+v", f)
	}
}
