package swarm

import (
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
)

const (
	// maxFields bounds the fields in a scene, since each takes memory for every cell of its grid.
	maxFields = 256
	// maxFieldCells bounds the number of fields times the cells of a grid that one of them is on. That many take 512 MiB.
	maxFieldCells = 1 << 25
)

// FlowField leads the agents whose target is its entity round the walls, each to its nearest goal.
// With no Tag and no Points, the goal is the entity itself. An entity with no transform is no goal.
type FlowField struct {
	Tag    string     `doc:"Every entity with this tag is a goal."`
	Points []pack.Vec `doc:"These points of the world are goals."`
	Grid   pack.Ref   `doc:"A tile map or a nav_grid. The default is the scene's."`
}

// AddTo makes the component a [pack.Part].
func (f FlowField) AddTo(h *pack.Host, e ecs.Entity) {
	f.Points = slices.Clone(f.Points)
	optin.Set[System](h, e, f)
}

func (f *FlowField) check() error {
	if len(f.Points) > route.MaxGoals {
		return fmt.Errorf("it has %d points, and the limit is %d", len(f.Points), route.MaxGoals)
	}
	if i := slices.IndexFunc(f.Points, func(p pack.Vec) bool { return !inWorld(p) }); i >= 0 {
		return fmt.Errorf("it has the point %v, and the limit is %g along each axis", f.Points[i], maxCoordinate)
	}
	return nil
}

// goal is a place that an agent makes for, or flees.
type goal struct {
	position pack.Vec
	radius   float64    // of a goal that is an agent
	entity   ecs.Entity // for one of a field's points, the field's
}

// flow is a [FlowField] as the searches need it. It is only a cache.
type flow struct {
	goals []goal
	grid  *route.Grid      // nil if the scene has none
	field *route.FlowField // likewise
}

// fields keeps a [flow] for each field that is in use.
type fields struct {
	host     *pack.Host
	terrains *terrains
	all      *roster[FlowField]
	agents   *ecs.Store[Agent]
	byEntity map[ecs.Entity]*flow

	tagged []ecs.Entity // these two are scratch
	points []route.Point
}

func installFields(h *pack.Host, ts *terrains, changed func(ecs.Entity)) *fields {
	fs := &fields{host: h, terrains: ts, all: newRoster[FlowField](h), agents: ecs.StoreOf[Agent](h.World()), byEntity: map[ecs.Entity]*flow{}}
	pack.Register(h, pack.Component[FlowField]{
		Key: "flow_field", Doc: "Leads the agents whose target is this entity round the walls, to it or to other goals.",
		OnAdd: func(e ecs.Entity, f *FlowField) error {
			changed(e)
			if len(fs.all.list()) > maxFields {
				return fmt.Errorf("a scene has at most %d flow fields: one can have many goals, and lead any number of agents", maxFields)
			}
			return f.check()
		},
		OnChange: func(e ecs.Entity, _ *FlowField) error {
			changed(e)
			return nil
		},
		CheckChange: func(_ ecs.Entity, f *FlowField) error { return f.check() },
		OnRemove:    func(e ecs.Entity, _ *FlowField) { delete(fs.byEntity, e) },
	})
	pack.Restored.On(h, func(struct{}) {
		for e := range fs.byEntity {
			if !fs.all.Has(e) {
				delete(fs.byEntity, e)
			}
		}
	})
	return fs
}

// get returns an entity's field, with its goals where they are now.
func (fs *fields) get(e ecs.Entity) (*flow, error) {
	component, err := pack.Need[FlowField](fs.host, e)
	if err != nil {
		return nil, err
	}
	f := fs.byEntity[e]
	if f == nil {
		f = &flow{}
		fs.byEntity[e] = f
	}
	if err := fs.update(f, e, *component); err != nil {
		return nil, fmt.Errorf("the flow_field of %s: %w", fs.host.Describe(e), err)
	}
	return f, nil
}

func (fs *fields) update(f *flow, e ecs.Entity, component FlowField) error {
	grid, err := fs.terrains.resolve(component.Grid)
	if err != nil {
		return err
	}
	t, err := fs.terrains.getIfAny(grid)
	if err != nil {
		return err
	}
	f.goals = fs.appendGoals(f.goals[:0], e, component)
	if t == nil {
		f.grid, f.field = nil, nil
		return nil
	}
	// Every field counts, in use or not, so that the answer does not depend on what was asked before.
	if width, height := t.grid.Size(); len(fs.all.list()) > maxFieldCells/(width*height) {
		return fmt.Errorf("the scene has %d flow fields, and a grid of %d by %d allows %d: one can have many goals",
			len(fs.all.list()), width, height, maxFieldCells/(width*height))
	}
	if f.grid != t.grid {
		f.grid, f.field = t.grid, route.NewFlowField(t.grid, true)
	}
	fs.points = fs.points[:0]
	for _, g := range f.goals {
		fs.points = append(fs.points, route.Point(g.position))
	}
	return f.field.SetGoals(fs.points)
}

func (fs *fields) appendGoals(goals []goal, e ecs.Entity, component FlowField) []goal {
	fs.tagged = fs.tagged[:0]
	if component.Tag != "" {
		fs.tagged = fs.host.AppendTagged(fs.tagged, component.Tag)
	} else if len(component.Points) == 0 {
		fs.tagged = append(fs.tagged, e)
	}
	for _, tagged := range fs.tagged {
		// One that is nowhere reads as being at the origin, so only those there need a closer look.
		if g := fs.goalAt(tagged); g.position != (pack.Vec{}) || fs.hasPlace(tagged) {
			goals = append(goals, g)
		}
	}
	for _, point := range component.Points {
		goals = append(goals, goal{position: point, entity: e})
	}
	return slices.DeleteFunc(goals, func(g goal) bool { return !inWorld(g.position) })
}

// hasPlace reports whether an entity or one of its ancestors has a transform.
func (fs *fields) hasPlace(e ecs.Entity) bool {
	for e != 0 && fs.terrains.transforms.Of(e) == nil {
		e = fs.host.Parent(e)
	}
	return e != 0
}

// goalAt returns an entity as a goal.
func (fs *fields) goalAt(e ecs.Entity) goal {
	g := goal{position: fs.terrains.transforms.World(e).Position, entity: e}
	if agent := fs.agents.Get(e); agent != nil {
		g.radius = agent.Radius
	}
	return g
}

// lead returns the direction from a point toward the nearest goal, or away from it, and that goal. Where the field knows no
// way, or is not to be used, the direction is a straight line. The goal is nil if there are none.
func (f *flow) lead(from pack.Vec, flee, useField bool) (pack.Vec, *goal) {
	if f.field != nil && useField {
		var direction route.Point
		var i int
		var found bool
		if flee {
			direction, i, found = f.field.Away(route.Point(from))
		} else {
			direction, i, found = f.field.Toward(route.Point(from))
		}
		if found {
			return pack.Vec(direction), &f.goals[i]
		}
	}
	var nearest *goal
	var offset pack.Vec
	least := math.Inf(1)
	for i := range f.goals {
		if to := f.goals[i].position.Sub(from); to.Dot(to) < least {
			nearest, offset, least = &f.goals[i], to, to.Dot(to)
		}
	}
	if flee {
		offset = pack.Vec{}.Sub(offset)
	}
	return offset.Unit(), nearest
}

// Way leads from one point to the nearest goal of a [FlowField].
type Way struct {
	Direction pack.Vec   `doc:"In which to go, with length 1. It is zero on the goal."`
	Cost      float64    `doc:"Of the whole way: its length in cells, if they all cost 1."`
	Goal      ecs.Entity `doc:"That it leads to. For one of the field's points, the field's entity."`
}

// Way returns the way from a point to the nearest goal of an entity's [FlowField]. It reports false if there is none.
func (s *System) Way(field ecs.Entity, from pack.Vec) (Way, bool, error) {
	f, err := s.fields.get(field)
	if err != nil {
		return Way{}, false, err
	}
	if f.field == nil {
		return Way{}, false, errNoGrid
	}
	direction, i, found := f.field.Toward(route.Point(from))
	if !found {
		return Way{}, false, nil
	}
	cost, _ := f.field.Cost(f.grid.CellAt(route.Point(from)))
	return Way{Direction: pack.Vec(direction), Cost: cost, Goal: f.goals[i].entity}, true, nil
}
