package swarm

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/script"
)

// agentRayOptions is the rest of a [Ray], as a script gives it.
type agentRayOptions struct {
	Tag          string     `doc:"Hits only agents with this tag."`
	Skip         ecs.Entity `doc:"Never hits this one."`
	Radius       float64    `doc:"Of the bullet: it also hits agents that come so close to the line."`
	ThroughWalls bool       `doc:"Otherwise it ends at the first wall of the scene's grid."`
}

func (o agentRayOptions) ray(x1, y1, x2, y2 float64) Ray {
	filter := Filter{Tag: o.Tag, Skip: o.Skip}
	return Ray{From: pack.V(x1, y1), To: pack.V(x2, y2), Filter: filter, Radius: o.Radius, ThroughWalls: o.ThroughWalls}
}

// ifFound turns a result that is missing into nothing, for a script.
func ifFound[T any](result T, found bool, err error) (*T, error) {
	if !found {
		return nil, err
	}
	return &result, err
}

func (s *System) registerCommands() {
	group := s.host.Commands().Namespace("Swarm", "swarm_")
	s.registerGridCommands(group)
	s.registerAgentCommands(group)
	s.registerSearches(group)
}

func (s *System) registerGridCommands(group *script.Group) {
	script.Query5(group, "path(x1, y1, x2, y2, options?)",
		"The middles of the cells of a cheapest way between two points, both ends included, or nothing.",
		func(x1, y1, x2, y2 float64, options PathOptions) (*[]pack.Vec, error) {
			path, err := s.Path(pack.V(x1, y1), pack.V(x2, y2), options)
			return ifFound(path, path != nil, err)
		})
	script.Query5(group, "sees(x1, y1, x2, y2, options?)", "Whether no wall is between two points, but for the first one's own cell.",
		func(x1, y1, x2, y2 float64, options SightOptions) (bool, error) {
			return s.Sees(pack.V(x1, y1), pack.V(x2, y2), options)
		})
	script.Query3(group, "cost(x, y, grid?)", "The cost of the cell under a point. It is 0 in a wall, and off the grid.",
		func(x, y float64, grid ecs.Entity) (float64, error) { return s.Cost(pack.V(x, y), grid) })
	script.Command4(group, "set_cost(x, y, cost, grid?)", "Gives the cell under a point a cost, which wins over its tiles. 0 makes it a wall.",
		func(x, y, cost float64, grid ecs.Entity) error { return s.SetCost(pack.V(x, y), cost, grid) })
	script.Command3(group, "reset_cost(x, y, grid?)", "Undoes set_cost for the cell under a point.",
		func(x, y float64, grid ecs.Entity) error { return s.ResetCost(pack.V(x, y), grid) })
	script.Query3(group, "way(field, x, y)", "The way from a point to the nearest goal of an entity's flow_field, or nothing.",
		func(field ecs.Entity, x, y float64) (*Way, error) { return ifFound(s.Way(field, pack.V(x, y))) })
}

func (s *System) registerAgentCommands(group *script.Group) {
	script.Query3(group, "go_to(e, x, y)", "Sends an agent to a point, or as close as it can get. It says whether it can get there.",
		func(e ecs.Entity, x, y float64) (bool, error) { return s.GoTo(e, pack.V(x, y)) })
	script.Command3(group, "push(e, x, y)", "Changes an agent's velocity by an impulse, divided by its mass. It wears off with its lag.",
		func(e ecs.Entity, x, y float64) error { return s.Push(e, pack.V(x, y)) })
	script.Command2(group, "on_arrive(fn, agent?)",
		"Calls fn(agent, goal) each time any agent arrives, or only one. At the end of a path there is no goal.",
		func(fn script.Func, agent ecs.Entity) error {
			owner, call := s.host.Callback(fn)
			listener := func(a Arrival) {
				if a.Goal == 0 {
					call(a.Entity)
				} else {
					call(a.Entity, a.Goal)
				}
			}
			if agent == 0 {
				Arrived.On(owner, listener)
				return nil
			}
			_, err := pack.Need[Agent](s.host, agent)
			if err == nil {
				Arrived.OnEntity(owner, agent, listener)
			}
			return err
		})
}

func (s *System) registerSearches(group *script.Group) {
	script.Query4(group, "within_circle(x, y, radius, options?)", "The agents that overlap a circle, nearest first.",
		func(x, y, radius float64, filter Filter) ([]ecs.Entity, error) {
			return s.AppendWithinCircle(nil, pack.V(x, y), radius, filter), nil
		})
	script.Query5(group, "within(x, y, w?, h?, options?)", "The agents that overlap a rectangle, given from its top left corner, or a point.",
		func(x, y, w, h float64, filter Filter) ([]ecs.Entity, error) {
			return s.AppendWithin(nil, pack.Rect{X: x, Y: y, W: w, H: h}, filter), nil
		})
	script.Query3(group, "nearest(x, y, options?)", "The agent whose middle is closest to a point, or nothing.",
		func(x, y float64, options NearestOptions) (*ecs.Entity, error) {
			e, err := s.Nearest(pack.V(x, y), options)
			return ifFound(e, e != 0, err)
		})
	script.Query5(group, "raycast(x1, y1, x2, y2, options?)",
		"The first agent from one point to another, or nothing. One that the ray starts inside is hit at a distance of 0.",
		func(x1, y1, x2, y2 float64, o agentRayOptions) (*physics.Hit, error) {
			return ifFound(s.Raycast(o.ray(x1, y1, x2, y2)))
		})
	script.Query5(group, "raycast_all(x1, y1, x2, y2, options?)", "Every agent from one point to another, in order, for a shot that pierces.",
		func(x1, y1, x2, y2 float64, o agentRayOptions) ([]physics.Hit, error) {
			return s.AppendRaycastAll(nil, o.ray(x1, y1, x2, y2))
		})
}
