package swarm

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/internal/crowd"
	"github.com/jengine-go/jengine/package/transform"
)

// mostNewcomers is how many agents may be added before the index is built again. Until then each search tries them all.
const mostNewcomers = 128

// finder is the index for searches. It is built by the first search of an update or a step, and forgotten at the end of
// each frame, so that a game that has been restored finds what the first run did.
type finder struct {
	host       *pack.Host
	transforms *transform.System
	agents     *roster[Agent]

	built     bool
	index     crowd.Index
	entities  []ecs.Entity // of the index's circles
	circles   []crowd.Circle
	newcomers []ecs.Entity // that have become agents since

	near  []int32 // these two are scratch
	found []candidate
}

// candidate is an agent that a search may want, as it is now.
type candidate struct {
	crowd.Circle
	entity   ecs.Entity
	distance float64 // for sorting
}

func installFinder(h *pack.Host, agents *roster[Agent]) *finder {
	f := &finder{host: h, transforms: transform.From(h), agents: agents}
	agents.OnAdd(f.noteAdded)
	for _, hook := range []pack.Hook[float64]{pack.FrameStart, pack.BeforeFixedUpdate, pack.BeforeUpdate, pack.FrameEnd} {
		hook.On(h, func(float64) { f.forget() })
	}
	pack.Restored.On(h, func(struct{}) { f.forget() })
	transform.Rearranged.On(h, func(struct{}) { f.forget() })
	return f
}

func (f *finder) forget() { f.built = false }

func (f *finder) noteAdded(e ecs.Entity) {
	_, indexed := slices.BinarySearch(f.entities, e)
	if !f.built || indexed || len(f.newcomers) == mostNewcomers || slices.Contains(f.newcomers, e) {
		f.forget()
		return
	}
	f.newcomers = append(f.newcomers, e)
}

func (f *finder) build() {
	f.built = true
	f.entities = append(f.entities[:0], f.agents.list()...)
	f.circles, f.newcomers = f.circles[:0], f.newcomers[:0]
	for _, e := range f.entities {
		f.circles = append(f.circles, f.circleOf(e))
	}
	f.index.Build(f.circles)
}

// circleOf returns a circle with no radius for an entity that is no agent, or has numbers that cannot be used.
func (f *finder) circleOf(e ecs.Entity) crowd.Circle {
	a, own := f.agents.Get(e), f.transforms.Of(e)
	if a == nil || own == nil {
		return crowd.Circle{}
	}
	circle := crowd.Circle{Position: own.Position, Radius: a.Radius}
	if f.host.Parent(e) != 0 {
		circle.Position = f.transforms.World(e).Position
	}
	if usable := inWorld(circle.Position) && a.Radius >= smallest && a.Radius <= largest; !usable {
		return crowd.Circle{}
	}
	return circle
}

// collect returns the agents near an area that pass a filter and a test, in no useful order. The test gives the distance to
// sort by. The result is good until the next call.
func (f *finder) collect(area pack.Rect, filter Filter, test func(crowd.Circle) (distance float64, wanted bool)) []candidate {
	if !f.built {
		f.build()
	}
	f.found = f.found[:0]
	try := func(e ecs.Entity) {
		circle := f.circleOf(e)
		if circle.Radius == 0 || e == filter.Skip {
			return
		}
		if distance, wanted := test(circle); wanted && (filter.Tag == "" || f.host.HasTag(e, filter.Tag)) {
			f.found = append(f.found, candidate{Circle: circle, entity: e, distance: distance})
		}
	}
	f.near = f.index.AppendNear(f.near[:0], area)
	for _, i := range f.near {
		try(f.entities[i])
	}
	for _, e := range f.newcomers {
		try(e)
	}
	return f.found
}
