package lua

import (
	"maps"

	glua "github.com/yuin/gopher-lua"
)

// objectStates is the state of every table and function that a snapshot reaches.
type objectStates struct {
	tables       []*tableState
	environments []environmentState
	upvalues     []upvalueState // one that closures share is here once for each
}

// environmentState is a function's environment, which setfenv changes.
type environmentState struct {
	fn  *glua.LFunction
	env *glua.LTable
}

// upvalueState is the value of a local variable that a closure uses.
type upvalueState struct {
	upvalue *glua.Upvalue
	value   glua.LValue
}

func (o *objectStates) restore() {
	for _, table := range o.tables {
		table.restore()
	}
	for _, saved := range o.environments {
		saved.fn.Env = saved.env
	}
	for _, saved := range o.upvalues {
		saved.upvalue.SetValue(saved.value)
	}
}

// capturer walks all that some values reach, and captures it. It lasts from one snapshot to the next, so that a table
// which has not changed between them is not copied again. The zero capturer is ready.
type capturer struct {
	round     uint64 // counts the captures
	tables    map[*glua.LTable]*knownTable
	functions map[*glua.LFunction]bool // met in this round
	pending   []glua.LValue            // takes the place of recursion, since data may nest to any depth

	states    objectStates
	suspended *thread // the oldest suspended coroutine met in this round, or nil
}

// knownTable is a table's latest state, and the last round in which it was met.
type knownTable struct {
	state *tableState
	round uint64
}

// begin starts a round. The round before it is the best guess of how much room this one needs.
func (c *capturer) begin() {
	if c.tables == nil {
		c.tables = map[*glua.LTable]*knownTable{}
		c.functions = map[*glua.LFunction]bool{}
	}
	c.round++
	c.suspended = nil
	clear(c.functions)
	c.states = objectStates{
		tables:       make([]*tableState, 0, len(c.states.tables)),
		environments: make([]environmentState, 0, len(c.states.environments)),
		upvalues:     make([]upvalueState, 0, len(c.states.upvalues)),
	}
}

// finish returns what the round has captured, and forgets the tables that it did not meet.
func (c *capturer) finish() objectStates {
	if len(c.tables) > len(c.states.tables) {
		maps.DeleteFunc(c.tables, func(_ *glua.LTable, known *knownTable) bool { return known.round != c.round })
	}
	return c.states
}

// add captures a value and all that it reaches.
func (c *capturer) add(value glua.LValue) {
	c.pending = append(c.pending, value)
	for len(c.pending) > 0 {
		last := len(c.pending) - 1
		next := c.pending[last]
		c.pending[last] = nil // or the spare room would keep it alive
		c.pending = c.pending[:last]
		switch next := next.(type) {
		case *glua.LTable:
			c.addTable(next)
		case *glua.LFunction:
			c.addFunction(next)
		case *glua.LState:
			c.addCoroutine(threadOf(next))
		case *glua.LUserData:
			c.pending = append(c.pending, proxyMetatable(next))
		}
	}
}

func (c *capturer) addTable(table *glua.LTable) {
	known := c.tables[table]
	switch {
	case known == nil:
		known = &knownTable{state: captureTable(table)}
		c.tables[table] = known
	case known.round == c.round:
		return
	case !known.state.isCurrent():
		known.state = captureTable(table)
	}
	known.round = c.round
	c.states.tables = append(c.states.tables, known.state)
	c.pending = append(c.pending, known.state.objects...)
}

// addFunction serves for Go's functions too: those of ours that have a state keep it in upvalues, to be found here.
func (c *capturer) addFunction(fn *glua.LFunction) {
	if c.functions[fn] {
		return
	}
	c.functions[fn] = true
	if !fn.IsG {
		c.states.environments = append(c.states.environments, environmentState{fn: fn, env: fn.Env})
		c.pending = append(c.pending, fn.Env)
	}
	for _, upvalue := range fn.Upvalues {
		value := c.addUpvalue(upvalue)
		if hasState(value) {
			c.pending = append(c.pending, value)
		}
	}
}

// addUpvalue captures an upvalue. It returns its value, which is the caller's to capture.
func (c *capturer) addUpvalue(upvalue *glua.Upvalue) glua.LValue {
	value := upvalue.Value()
	c.states.upvalues = append(c.states.upvalues, upvalueState{upvalue: upvalue, value: value})
	return value
}

// addLocals captures top-level locals and all that they reach.
func (c *capturer) addLocals(locals handedLocals) {
	for _, local := range locals {
		c.add(c.addUpvalue(local.upvalue))
	}
}

// addCoroutine notes a coroutine that could run again, whose stack cannot be copied. One that is parked could not:
// had what it waits for not been dropped, the snapshot would have been refused already.
func (c *capturer) addCoroutine(t *thread) {
	if t.l.Dead || t.parked {
		return
	}
	if c.suspended == nil || t.serial < c.suspended.serial { // the walk's order varies, and the error must not
		c.suspended = t
	}
}
