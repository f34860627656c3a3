package rigid_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid"
)

func (g *game) spawnJSON(components string) (ecs.Entity, error) {
	var data any
	g.must(json.Unmarshal([]byte(`{"name": "it", "components": {"transform": {}, `+components+`}}`), &data))
	return g.SpawnData(data)
}

func TestBadValuesAreRefusedByName(t *testing.T) {
	g := start(t)
	for components, want := range map[string]string{
		`"collider": {}`:                                                     "draws nothing",
		`"collider": {"size": [10, 0]}`:                                      "size: it must be from 0.1",
		`"collider": {"radius": -1}`:                                         "radius: it must be",
		`"collider": {"radius": 1e30}`:                                       "radius: it must be",
		`"collider": {"radius": 5, "density": 0}`:                            "density: it must be",
		`"collider": {"radius": 5, "friction": -1}`:                          "friction: it must be",
		`"collider": {"radius": 5, "bounce": 99}`:                            "bounce: it must be",
		`"collider": {"points": [[0,0], [9,9], [9,0], [0,9]]}`:               "points: the polygon's side",
		`"collider": {"points": [[0,0], [1,1], [2,2]]}`:                      "points: the polygon has no area",
		`"collider": {"points": [[0,0], [9,0], [4,1e-9]]}`:                   "too thin",
		`"collider": {"points": [[0,0], [9,0]]}`:                             "need a radius",
		`"collider": {"points": [[0,0], [0,0]], "chain": true}`:              "a chain needs",
		`"collider": {"points": [[0,0], [9,0]], "size": [5, 5]}`:             "not both",
		`"rigid": {}, "collider": {"points": [[0,0], [9,0]], "chain": true}`: "dynamic body",
		`"rigid": {"velocity": [1e9, 0]}`:                                    "velocity: each axis",
		`"rigid": {"mass": -1}`:                                              "mass: it must be",
		`"rigid": {"kind": "loose"}`:                                         "loose",
		`"rigid": {}, "area": {"radius": 5}, "body": {}`:                     "only one kind",
		`"joint": {}`:                                           "two different bodies",
		`"joint": {"b": "x", "kind": "glue"}`:                   "glue",
		`"joint": {"b": "x", "min": 5, "max": 1}`:               "min: it is 5, which is above max, 1",
		`"joint": {"b": "x", "kind": "rope", "max": 50}`:        "max: a rope joint has no limits",
		`"joint": {"b": "x", "kind": "weld", "min": -5}`:        "min: a weld joint has no limits, unless hertz",
		`"joint": {"b": "x", "kind": "rope", "hertz": 2}`:       "hertz: a rope joint has no spring",
		`"joint": {"b": "x", "length": 50}`:                     "length: a hinge joint has no length",
		`"joint": {"b": "x", "anchor_b": [0, 0]}`:               "anchor_b: a hinge joint has no second anchor",
		`"joint": {"b": "x", "axis": [0, 1]}`:                   "axis: a hinge joint has no axis",
		`"joint": {"b": "x", "target": [0, 1]}`:                 "target: a hinge joint has no target",
		`"joint": {"b": "x", "break_force": -1}`:                "break_force: it must be",
		`"joint": {"b": "x", "kind": "weld", "motor_speed": 5}`: "has no motor",
	} {
		_, err := g.spawnJSON(components)
		enginetest.Contains(t, err, want)
	}
	e := g.crate(0, 0, 10)
	enginetest.Contains(t, g.SetField(e, "collider", "size", []any{0.0, 4.0}), "size: it must be")
	enginetest.Contains(t, g.Push(e, pack.V(math.NaN(), 0)), "impulse")
	enginetest.Contains(t, g.Force(g.floor(), pack.V(1, 0)), `no component "rigid"`)
	_, err := g.Overlap(rigid.Shape{}, pack.Vec{}, rigid.Filter{})
	enginetest.Contains(t, err, "needs a size")
}

func TestAJointThatCannotTakeHoldSaysWhyOnce(t *testing.T) {
	for joint, want := range map[string]string{
		`{"b": "nobody"}`:                    `b: no entity is named "nobody"`,
		`{"a": "it", "b": "crate"}`:          `has no component "rigid" or "collider"`,
		`{"a": "crate", "b": "lid"}`:         "both a part of",
		`{"kind": "distance", "b": "crate"}`: "two ends are in one place",
	} {
		g := start(t)
		g.adopt(g.put(0, 0, pack.Name("crate"), rigid.Body{}), g.put(0, 0, pack.Name("lid"), rigid.Box(5, 5)))
		_, err := g.spawnJSON(`"joint": ` + joint)
		g.must(err)
		g.ticks(20)
		g.WantError(`"it"`, want)
	}
}

func TestNoNaNSpreadsFromAWriteInGo(t *testing.T) {
	nan := math.NaN()
	for want, spoil := range map[string]func(g *game, e, joint ecs.Entity){
		"velocity":  func(g *game, e, _ ecs.Entity) { g.body(e).Velocity.X = nan },
		"spin":      func(g *game, e, _ ecs.Entity) { g.body(e).Spin = math.Inf(1) },
		"mass":      func(g *game, e, _ ecs.Entity) { g.body(e).Mass = nan },
		"position":  func(g *game, e, _ ecs.Entity) { g.place(e).Position.Y = nan },
		"rotation":  func(g *game, e, _ ecs.Entity) { g.place(e).Rotation = nan },
		"density":   func(g *game, e, _ ecs.Entity) { ecs.Get[rigid.Collider](g.World(), e).Density = nan },
		"hertz":     func(g *game, _, joint ecs.Entity) { g.joint(joint).Hertz = nan },
		"anchor":    func(g *game, _, joint ecs.Entity) { g.joint(joint).Anchor = new(pack.V(nan, 0)) },
		"gravity (": func(g *game, _, _ ecs.Entity) { physics.From(g.Host).SetGravity(pack.V(nan, 0)) },
	} {
		g := start(t)
		g.floor()
		lower, middle, upper := g.crate(0, -10, 20), g.crate(0, -30, 20), g.crate(0, -50, 20)
		joint := g.join(rigid.Joint{Kind: rigid.Weld}, lower, middle)
		g.ticks(5)
		spoil(g, middle, joint)
		g.Tick()
		g.WantError(want)
		g.ticks(5)
		g.Errors()
		for i, e := range []ecs.Entity{lower, middle, upper} {
			g.nearVec("a crate after a bad "+want, g.at(e), pack.V(0, float64(-10-20*i)), 6)
		}
	}
}

// Every value here is allowed, and most are absurd.
func TestExtremesGiveNoNaN(t *testing.T) {
	for seed := range uint64(40) {
		g := start(t)
		dice := rand.New(rand.NewPCG(seed, 3))
		power := func(low, high float64) float64 { return math.Pow(10, low+(high-low)*dice.Float64()) }
		g.put(-40, 0, level("#-#-#"))
		var bodies []ecs.Entity
		for i := range 8 {
			shape := rigid.Collider{Size: pack.V(power(-1, 3), power(-1, 3)), Radius: power(-1, 2) * float64(i%2), Density: power(-6, 6), Friction: power(-3, 6), Bounce: power(-2, 1)}
			body := rigid.Body{Velocity: pack.V(power(0, 4), 0).Rotate(360 * dice.Float64()), Bullet: i%3 == 0, FixedRotation: i%4 == 0}
			bodies = append(bodies, g.put(float64(i), 0, body, shape))
			if kinds := rigid.Hinge.Enum(); i%4 > 0 {
				joint := rigid.Joint{Kind: rigid.JointKind(kinds[dice.IntN(len(kinds))])}
				if joint.Kind != rigid.Rope {
					joint.Hertz = power(-6, 6)
				}
				if joint.Kind != rigid.Rope && joint.Kind != rigid.Mouse {
					joint.Max = power(-3, 3)
				}
				g.join(joint, bodies[i-1], bodies[i])
			}
		}
		g.ticks(20)
		for _, e := range bodies {
			if sum := g.at(e).Len() + g.place(e).Rotation + g.body(e).Velocity.Len() + g.body(e).Spin; math.IsNaN(sum - sum) {
				t.Fatalf("seed %d: a body is at %v, with %+v", seed, g.at(e), g.body(e))
			}
		}
	}
}

func TestADamagedSaveCrashesNothing(t *testing.T) {
	g := start(t)
	g.floor()
	g.car(0, -28)
	g.ticks(20)
	save := g.SaveJSON()
	numbers := regexp.MustCompile(`"(grip|owner|part|angle|length|spring|across|rest|torque|dropping)": ?[-0-9.e]+`).FindAllString(save, -1)
	if len(numbers) < 20 {
		t.Fatalf("the save has only %q", numbers)
	}
	for _, number := range numbers {
		key, _, _ := strings.Cut(number, ":")
		for _, value := range []string{`"NaN"`, "7"} {
			if g.LoadJSON(strings.Replace(save, number, key+":"+value, 1)) != nil {
				continue
			}
			g.ticks(3)
			for _, err := range g.Errors() {
				if strings.Contains(err.Error(), "panic") {
					t.Errorf("with %s %s: %v", key, value, err)
				}
			}
			if at := g.at(g.Find("chassis")); math.IsNaN(at.Len()) {
				t.Errorf("with %s %s the car is at %v", key, value, at)
			}
		}
	}
}

func TestAnArcadeBodyThatIsAddedLaterIsReported(t *testing.T) {
	g := start(t)
	g.Add(g.crate(0, 0, 10), physics.Area{Radius: 5}, physics.Body{})
	g.Tick()
	g.WantError("only one kind of physics")
}

func TestThousandsOfBodiesInOnePlaceAreRefusedUntilTheyGo(t *testing.T) {
	g := start(t)
	bystander := g.crate(500, 0, 10)
	var heap []ecs.Entity
	for range 3000 {
		heap = append(heap, g.crate(0, 0, 10))
	}
	g.Tick()
	g.WantError("entity", "colliders are in one place")
	for _, e := range heap[2:] {
		g.Destroy(e)
	}
	g.ticks(60)
	g.near("the bystander's fall", g.at(bystander).Y, gravity/2, 2.1)
	if apart := g.at(heap[0]).Distance(g.at(heap[1])); apart < 9.5 {
		t.Errorf("the two that are left are %v apart", apart)
	}
}

func TestADenseShowerIsNotTakenForBodiesInOnePlace(t *testing.T) {
	g := weightless(t)
	var last ecs.Entity
	for i := range 70 * 70 {
		last = g.put(float64(i%70*4), float64(i/70*4), rigid.Body{Velocity: pack.V(1200, 1200)}, rigid.Circle(1.9))
	}
	g.ticks(3)
	g.nearVec("the last drop", g.at(last), pack.V(336, 336), 1e-6)
}
