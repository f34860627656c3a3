package server

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// asked carries the question whether a seat may see an entity.
var asked = pack.NewHook[*question]("server.AddRule")

type question struct {
	seat      int
	entity    ecs.Entity
	mayBeSeen bool
}

// AddRule has a function decide who sees the entities that are sent [ToRule], until h's owner ends. It is asked before each patch,
// for each such entity and each seat, where 0 stands for the spectators. It must change nothing. An entity is hidden unless some
// rule says that it may be seen.
func AddRule(h *pack.Host, maySee func(seat int, e ecs.Entity) bool) *pack.Listener {
	return asked.On(h, func(q *question) { q.mayBeSeen = q.mayBeSeen || maySee(q.seat, q.entity) })
}

// sightsOf returns each seat's share of the entities. If none is hidden or has keys for its owner, all share one view, and so
// one delta.
func (rep *replication) sightsOf(everything *wire.View) *sights {
	s := rep.system
	now := &sights{bySeat: make([]sight, 1+len(s.state.seats))}
	isOpen := !slices.ContainsFunc(rep.tracked, func(t *tracked) bool { return !t.settings.isForAll() || t.own != t.public })
	var lookouts [][]pack.Vec
	if !isOpen {
		lookouts = rep.lookouts()
	}
	for number := range now.bySeat {
		seat := s.seat(number)
		areSpectators := number == 0 && s.setup.Kind.Spectators > 0
		switch {
		case seat == nil && !areSpectators:
		case isOpen || areSpectators && s.setup.Kind.SpectatorsSeeAll:
			now.bySeat[number].view = everything
		default:
			now.bySeat[number].view = rep.viewOf(&onlooker{rep: rep, seat: number, lookouts: lookouts[number]})
		}
		if seat != nil {
			now.bySeat[number].step = max(seat.steering.step, 0)
		}
	}
	return now
}

// lookouts returns where each seat's entities are, from left to right. It also notes where every entity is.
func (rep *replication) lookouts() [][]pack.Vec {
	places := make([][]pack.Vec, 1+len(rep.system.state.seats))
	transforms := transform.From(rep.host)
	for _, t := range rep.tracked {
		t.isPlaced = transforms != nil && transforms.Of(t.entity) != nil
		if !t.isPlaced {
			continue
		}
		t.place = transforms.World(t.entity).Position
		if owner := t.settings.Owner; owner > 0 && owner < len(places) {
			places[owner] = append(places[owner], t.place)
		}
	}
	for _, list := range places {
		slices.SortFunc(list, func(a, b pack.Vec) int { return cmp.Compare(a.X, b.X) })
	}
	return places
}

func (rep *replication) viewOf(o *onlooker) *wire.View {
	view := &wire.View{}
	for _, t := range rep.tracked {
		switch {
		case !o.sees(t):
		case o.owns(t):
			view.Entities = append(view.Entities, t.own)
		default:
			view.Entities = append(view.Entities, t.public)
		}
	}
	return view
}

// onlooker is one seat, in one patch.
type onlooker struct {
	rep      *replication
	seat     int
	lookouts []pack.Vec
}

func (o *onlooker) owns(t *tracked) bool { return o.seat != 0 && t.settings.Owner == o.seat }

// sees works its answer out once, since each child asks about its parent.
func (o *onlooker) sees(t *tracked) bool {
	if t.judgedFor != o {
		t.judgedFor = o
		t.isSeen = t.public != nil && t.own != nil && (t.ancestor == nil || o.sees(t.ancestor)) && o.isInAudience(t)
	}
	return t.isSeen
}

func (o *onlooker) isInAudience(t *tracked) bool {
	switch {
	case t.settings.isForAll() || o.owns(t):
		return true
	case t.settings.To == ToNear:
		return t.isPlaced && o.isWithin(t.settings.Range, t.place)
	case t.settings.To == ToRule:
		q := &question{seat: o.seat, entity: t.entity}
		asked.Emit(o.rep.host, q)
		return q.mayBeSeen
	}
	return false
}

// isWithin reports whether any lookout is within a distance of a place. It tries only those in the strip above and below it.
func (o *onlooker) isWithin(distance float64, place pack.Vec) bool {
	first, _ := slices.BinarySearchFunc(o.lookouts, place.X-distance, func(v pack.Vec, x float64) int { return cmp.Compare(v.X, x) })
	for _, lookout := range o.lookouts[first:] {
		if lookout.X > place.X+distance {
			break
		}
		if apart := lookout.Sub(place); apart.Dot(apart) <= distance*distance {
			return true
		}
	}
	return false
}
