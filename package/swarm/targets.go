package swarm

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// targets looks up the agents' targets during one step. Thousands share a few, so it remembers them.
type targets struct {
	fields     *fields
	flows      map[ecs.Entity]*flow // the fields that have been updated; nil for one that failed
	lastRef    pack.Ref
	last       *flow
	single     flow // stands for a target that has no field
	firstError error
}

func newTargets(fs *fields) targets { return targets{fields: fs, flows: map[ecs.Entity]*flow{}} }

func (ts *targets) forget() {
	clear(ts.flows)
	ts.lastRef, ts.last, ts.firstError = pack.Ref{}, nil, nil
}

// find returns the goals that a reference stands for, or nil. The result is good until the next call.
func (ts *targets) find(ref pack.Ref) *flow {
	if ref != ts.lastRef {
		ts.lastRef, ts.last = ref, ts.lookUp(ref.Resolve(ts.fields.host))
	}
	return ts.last
}

func (ts *targets) lookUp(e ecs.Entity) *flow {
	if e == 0 {
		return nil
	}
	if !ts.fields.all.Has(e) {
		ts.single.goals = ts.fields.appendGoals(ts.single.goals[:0], e, FlowField{})
		return &ts.single
	}
	f, known := ts.flows[e]
	if !known {
		var err error
		f, err = ts.fields.get(e)
		ts.flows[e], ts.firstError = f, cmp.Or(ts.firstError, err)
	}
	return f
}
