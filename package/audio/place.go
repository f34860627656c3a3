package audio

import (
	"errors"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

var errNothingToFollow = errors.New("the entity to follow does not exist")

// MoveTo has the voice come from a point of the world, as [At] does. A point that is not finite is ignored.
func (v Voice) MoveTo(point pack.Vec) {
	if isFinite(point) {
		v.change(func(s *voice) { s.placeAt(point) })
	}
}

// Follow has the voice come from an entity, wherever that goes, as the option [Follow] does.
func (v Voice) Follow(e ecs.Entity) {
	v.change(func(s *voice) {
		s.placeOn(e)
		v.mixer.follow(s)
	})
}

func (s *settings) placeAt(point pack.Vec) {
	s.Placed = true
	s.Point = point
	s.Follows = false
}

func (s *settings) placeOn(e ecs.Entity) {
	s.Placed = true
	s.Follows = true
	s.Entity = e
}

// follow moves a voice to the entity that it follows, if it has one. [Follow] says what happens once that is gone.
func (m *Mixer) follow(v *voice) {
	if !v.Follows {
		return
	}
	if m.host.World().Alive(v.Entity) {
		if point := m.positionOf(v.Entity); isFinite(point) {
			v.Point = point
		}
		return
	}
	v.Follows = false
	if v.music {
		v.Placed = false
	} else if v.Loop && !v.isFadingOut() {
		v.stop(0)
	}
}

func (m *Mixer) positionOf(e ecs.Entity) pack.Vec {
	if transforms := transform.From(m.host); transforms != nil {
		return transforms.World(e).Position
	}
	return pack.Vec{}
}

func isFinite(point pack.Vec) bool {
	return math.Abs(point.X) <= math.MaxFloat64 && math.Abs(point.Y) <= math.MaxFloat64
}

func (s settings) checkPlace() error {
	switch {
	case !isFinite(s.Point):
		return fmt.Errorf("the point is %v, and must be finite", s.Point)
	case !isFinite(pack.V(s.Near, s.Far)) || s.Near < 0 || s.Far < 0:
		return fmt.Errorf("near is %v and far is %v, and both must be 0 pixels or more", s.Near, s.Far)
	case s.Far > 0 && s.Far <= s.Near:
		return fmt.Errorf("far is %v, and must be more than near, which is %v", s.Far, s.Near)
	}
	return nil
}
