package lua

import (
	"errors"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

const yieldInAllMessage = "a function of coroutine.all cannot yield"

// group is one call of coroutine.all.
type group struct {
	members    []*member
	unfinished int
	ending     glua.LGFunction // of the call; nil until every member has returned, or one has failed
	cancelled  bool
	waiter     *thread     // that has parked in the call, or nil
	ready      *readyQueue // under a context; otherwise nil, and each member is woken in a call of its own
}

// member is one function of a group, which runs as a coroutine.
type member struct {
	group     *group
	coroutine *thread
	result    glua.LValue
	cancel    func() // ends what it last parked for; nil if it has not parked
}

// readyQueue holds the parked threads whose waits are over, for the coroutine.all that blocks to resume.
type readyQueue struct{ threads []readyThread }

type readyThread struct {
	thread *thread
	ending glua.LGFunction
}

func (q *readyQueue) add(t *thread, ending glua.LGFunction) {
	q.threads = append(q.threads, readyThread{thread: t, ending: ending})
}

// memberOf returns the member that l runs in, or nil.
func memberOf(l *glua.LState) *member {
	if t := enclosingCoroutine(l); t != nil {
		return t.member
	}
	return nil
}

// coroutineAll is coroutine.all(f, ...). It runs the functions side by side, and returns the first result of each. The first
// error cancels the others, and is raised.
func (v *vm) coroutineAll(l *glua.LState) int {
	ready, parks := v.howToWait(l, "coroutine.all")
	if !parks {
		ready = &readyQueue{}
	}
	g := v.newGroup(l, ready)
	defer func() {
		if g.waiter == nil {
			g.cancel() // a stop may have cut it short
		}
	}()
	v.startMembers(l, g)
	if g.ending == nil && parks {
		if m := memberOf(l); m != nil {
			m.cancel = g.cancel
		}
		g.waiter = threadOf(l)
		return g.waiter.park()
	}
	for g.ending == nil {
		v.block(l, func() bool { return len(ready.threads) > 0 })
		next := ready.threads[0]
		ready.threads = ready.threads[1:]
		v.resumeParked(l, next.thread, next.ending)
	}
	return g.ending(l)
}

// newGroup makes a member of each of l's arguments.
func (v *vm) newGroup(l *glua.LState, ready *readyQueue) *group {
	if v.nesting >= vmkit.MaxNesting {
		v.raise(l, errors.New(vmkit.StackOverflowMessage))
	}
	g := &group{ready: ready, unfinished: l.GetTop()}
	for i := range l.GetTop() {
		l.CheckFunction(i + 1)
		v.countWork(l, 1)
		m := &member{group: g, coroutine: v.newCoroutine(l, i+1)}
		m.coroutine.member = m
		g.members = append(g.members, m)
	}
	if len(g.members) == 0 {
		g.ending = returning()
	}
	return g
}

// startMembers runs each member until it parks or ends, unless an earlier one has failed.
func (v *vm) startMembers(l *glua.LState, g *group) {
	for _, m := range g.members {
		if g.ending != nil {
			return
		}
		l.SetTop(0)
		l.Push(m.coroutine.l)
		v.resume(l, m.coroutine, nil)
		if !m.coroutine.parked {
			m.finish(l)
		}
	}
}

// finish takes the member's outcome, which resume has left on l's stack. If that ends the group, it returns the thread that
// has parked for it, if one has, and the ending to wake that with.
func (m *member) finish(l *glua.LState) (*thread, glua.LGFunction) {
	g := m.group
	if g.cancelled {
		return nil, nil
	}
	m.result = l.Get(2)
	g.unfinished--
	switch {
	case l.Get(1) == glua.LFalse:
		g.fail(m.result)
	case !m.coroutine.l.Dead:
		at := m.coroutine.place()
		g.fail(glua.LString(formatPosition(at.File, at.Line) + yieldInAllMessage))
	case g.unfinished == 0:
		g.ending = g.pushResults
	default:
		return nil, nil
	}
	return g.waiter, g.ending
}

func (g *group) pushResults(l *glua.LState) int {
	for _, m := range g.members {
		l.Push(m.result)
	}
	return len(g.members)
}

// fail ends the group with an error.
func (g *group) fail(thrown glua.LValue) {
	g.cancel()
	g.ending = func(l *glua.LState) int {
		l.Error(thrown, 0)
		return 0
	}
}

// cancel ends the members that have not ended, with what they wait for.
func (g *group) cancel() {
	if g.cancelled {
		return
	}
	g.cancelled = true
	for _, m := range g.members {
		m.coroutine.l.Dead = true
		if m.cancel != nil {
			m.cancel()
		}
	}
}
