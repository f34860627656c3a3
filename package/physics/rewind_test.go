package physics_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// heard counts the package's hooks.
type heard struct{ enters, stays, exits, jumps, landings, crateExits int }

func countHooks(h *pack.Host) *heard {
	counts := &heard{}
	pack.Keep(h, "heard", counts)
	physics.Enter.On(h, func(physics.Contact) { counts.enters++ })
	physics.Stay.On(h, func(physics.Contact) { counts.stays++ })
	physics.Exit.On(h, func(physics.Contact) { counts.exits++ })
	physics.Jumped.On(h, func(ecs.Entity) { counts.jumps++ })
	physics.Landed.On(h, func(physics.Landing) { counts.landings++ })
	return counts
}

// yard has a jumping hero, a lift with a rider, and crates that come and go. Its gravity turns round near the end.
func yard() enginetest.Story {
	var counts *heard // of the latest engine
	scene := func(h *pack.Host) error {
		counts = countHooks(h)
		own := counts
		leaveCrate := physics.OnExit("crate", func(physics.Contact) { own.crateExits++ })
		if !h.Resuming() {
			h.Spawn(pack.Name("floor"), transform.At(200, 110), box(400, 20), physics.Body{Kind: physics.Static})
			h.Spawn(pack.Name("hero"), transform.At(20, 90), render.Rect{Size: pack.V(10, 14)},
				physics.Character{Steer: pack.V(0.5, 0), JumpHeight: 12})
			h.Spawn(pack.Name("lift"), transform.At(300, 60), box(60, 6), physics.Body{Kind: physics.Kinematic, Velocity: pack.V(0, -5)})
			h.Spawn(transform.At(300, 50), box(8, 8), physics.Body{})
			h.Spawn(transform.At(60, 90), render.Circle{Radius: 9}, physics.Area{})
		}
		leaveCrate.AddTo(h, h.Find("floor"))
		hero, lift := h.Find("hero"), h.Find("lift")
		// This runs before the step, so it depends on what the last step left behind.
		h.System("lift", pack.PhasePreUpdate, 0, func(float64) { transform.From(h).Move(lift, pack.V(0.25, 0)) })
		pack.Update.On(h, func(float64) {
			switch h.Frame() % 30 {
			case 3:
				h.Spawn(pack.Tags("crate"), transform.At(100+100*h.Rand().Float64(), 85), box(8, 8), physics.Body{Bounce: 0.2, Drag: 0.5})
			case 10:
				ecs.Get[physics.Character](h.World(), hero).Jump()
			case 14: // its contact waits for the next frame's step
				transform.From(h).Move(hero, pack.V(0, 40))
			case 28:
				h.Destroy(h.Tagged("crate")[0])
			}
			if h.Frame() == 90 {
				physics.From(h).SetGravity(pack.V(0, -200))
			}
		})
		return nil
	}
	observe := func(h *pack.Host) string {
		text := fmt.Sprintf("%+v %v\n", *counts, physics.From(h).Within(pack.Rect{W: 150, H: 99}))
		for _, e := range h.World().Entities() {
			text += fmt.Sprintln(physics.From(h).Contacts(e))
		}
		return text
	}
	return enginetest.Story{Scene: scene, Frames: 120, Observe: observe}
}

func TestPhysicsPassesTheSyncTest(t *testing.T) { yard().CheckSync(t) }

func TestPhysicsRewinds(t *testing.T) { yard().CheckRewinds(t) }

// conveyor is a backend that moves all that is tagged "parcel" further with each step that it has counted.
type conveyor struct {
	physics.Space
	host  *pack.Host
	steps uint32
}

func (c *conveyor) Step(_ float64, _ pack.Vec, contacts []physics.Contact) []physics.Contact {
	c.steps++
	for _, e := range c.host.Tagged("parcel") {
		transform.From(c.host).Of(e).Position.X += float64(c.steps)
	}
	return contacts
}

func (c *conveyor) AppendState(into []byte) []byte {
	return binary.BigEndian.AppendUint32(into, c.steps)
}

func (c *conveyor) SetState(state []byte) error {
	if len(state) != 4 {
		return errors.New("the state is not 4 bytes long")
	}
	c.steps = binary.BigEndian.Uint32(state)
	return nil
}

func factory() enginetest.Story {
	backend := physics.WithBackend(func(h *pack.Host) physics.Backend { return &conveyor{host: h} })
	scene := func(h *pack.Host) error {
		if !h.Resuming() {
			h.Spawn(pack.Tags("parcel"), transform.At(0, 0))
		}
		return nil
	}
	return enginetest.Story{Scene: scene, Frames: 20, Options: []jengine.Option{jengine.WithCore(transform.New(), physics.New(backend))}}
}

func TestAStatefulBackendPassesTheSyncTest(t *testing.T) { factory().CheckSync(t) }

func TestAStatefulBackendRewinds(t *testing.T) { factory().CheckRewinds(t) }

func TestPhysicsResumesFromASave(t *testing.T) { yard().CheckResumes(t) }

func TestAStatefulBackendResumesFromASave(t *testing.T) { factory().CheckResumes(t) }

func TestExitsAreHeardAfterASaveWhoseEntryTagsAreNull(t *testing.T) {
	story := yard()
	g := enginetest.Start(t, jengine.WithScene("yard", story.Scene))
	g.Frames(1)
	good := g.SaveJSON()
	damaged := strings.Replace(good, `entry_tags":[]`, `entry_tags":null`, 1)
	if damaged == good {
		t.Fatal("the save has no empty list of entry tags")
	}
	if err := g.LoadJSON(damaged); err != nil {
		t.Fatal(err)
	}
	g.Frames(30)
	if counts := story.Observe(g.Host); strings.Contains(counts, "crateExits:0") {
		t.Errorf("no crate was heard to leave: %s", counts)
	}
}
