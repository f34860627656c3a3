package physics

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// characterSystem runs every [Character], on both sides of the backend's step.
type characterSystem struct {
	host       *pack.Host
	gravity    *pack.Vec // the world's, which a listener may change between two characters
	query      *ecs.Query2[Character, Body]
	weightless []ecs.Entity // top-down characters, whose bodies are made weightless only for the backend's step

	steerAll, landAll func(dt float64) // call steer and land for each, in an order that does not depend on storage
}

func (s *system) installCharacters() *characterSystem {
	h := s.host
	pack.Register(h, pack.Component[Character]{
		Key:         "character",
		Doc:         "Runs and jumps, with coyote time and jump buffering.",
		Requires:    []string{"transform"},
		Default:     defaultCharacter(),
		OnAdd:       s.setUpCharacter,
		CheckChange: func(_ ecs.Entity, c *Character) error { return c.check() },
	})
	characters := &characterSystem{host: h, gravity: &s.gravity, query: ecs.NewQuery2[Character, Body](h.World())}
	characters.steerAll = pack.InOrder(h, characters.query.All(), characters.steer)
	characters.landAll = pack.InOrder(h, characters.query.All(), characters.land)
	return characters
}

// setUpCharacter checks a new character, and gives its entity a body if it has none.
func (s *system) setUpCharacter(e ecs.Entity, c *Character) error {
	if body := ecs.Get[Body](s.host.World(), e); body != nil && cmp.Or(body.Kind, Dynamic) != Dynamic {
		return fmt.Errorf("it needs a dynamic body, and this one is %s", body.Kind)
	}
	characterErr := c.check()
	shapeErr := s.checkShape(e)
	if err := cmp.Or(characterErr, shapeErr); err != nil {
		return err
	}
	addIfMissing(s.host, e, Body{})
	return nil
}

// beforeStep sets each character's velocity, and emits [Jumped].
func (s *characterSystem) beforeStep(dt float64) {
	s.steerAll(dt)
	// This is a second pass so that no listener of Jumped sees a body that is only weightless for the step.
	for e, row := range s.query.All() {
		character, body := row.A, row.B
		if character.TopDown && !body.Weightless {
			body.Weightless = true
			s.weightless = append(s.weightless, e)
		}
	}
}

// steer sets one character's velocity.
func (s *characterSystem) steer(e ecs.Entity, row ecs.Row2[Character, Body], dt float64) {
	jumped := row.A.setVelocity(row.B, s.gravity.Y, dt)
	if jumped {
		Jumped.EmitTo(s.host, e, e)
	}
}

// afterStep gives top-down characters their weight back, and emits [Landed].
func (s *characterSystem) afterStep() {
	for _, e := range s.weightless {
		if body := ecs.Get[Body](s.host.World(), e); body != nil {
			body.Weightless = false
		}
	}
	s.weightless = s.weightless[:0]
	s.landAll(0)
}

// land notes whether one character is in the air, and announces its landing.
func (s *characterSystem) land(e ecs.Entity, row ecs.Row2[Character, Body], _ float64) {
	character, body := row.A, row.B
	landed := character.airborne && body.OnFloor
	character.airborne = !body.OnFloor
	if landed && !character.TopDown {
		Landed.EmitTo(s.host, e, Landing{Entity: e, Speed: max(character.fallSpeed, 0)})
	}
}
