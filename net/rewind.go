package net

import (
	"errors"
	"maps"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

var errResuming = errors.New("refused: a save is being loaded")

// keptState leads to all that the game can learn from the package, apart from its bags. A frame that is run again needs
// it back as it was. A save holds none of it, since no connection outlasts the process.
type keptState struct {
	recorder     *recorder          `keep:"memory"`
	states       *[]*bagState       `keep:"memory"`
	shared       *managedConn       `keep:"memory"`
	parked       *[]parkedConn      `keep:"memory"`
	standIn      *Bag               `keep:"memory"`
	standInState *bagState          `keep:"memory"`
	bagClient    *Client            `keep:"memory"`
	recipients   *map[int]recipient `keep:"memory"`
	conns        *[]*Conn           `keep:"memory"`
	clients      *[]*Client         `keep:"memory"`
	sceneFlags   [3]*bool           `keep:"memory"`
}

func (s *System) keep() {
	pack.Keep(s.host, "network", &keptState{
		recorder: s.recorder, states: &s.states, shared: s.shared, parked: &s.parked, standIn: &s.standIn, standInState: &s.standInState,
		bagClient: s.bagClient, recipients: &s.recipients, conns: &s.conns, clients: &s.clients,
		sceneFlags: [3]*bool{&s.leavingScene, &s.awaitingURL, &s.sceneUpdated},
	})
	pack.BetweenFrames.On(s.host, func(struct{}) { s.recorder.forgetFrame() })
	loading := false // a save, after which what is queued is new: scripts' on_reload has run
	pack.SceneEnter.On(s.host, func(string) { loading = s.host.Resuming() })
	pack.Restored.On(s.host, func(struct{}) {
		if s.host.Rerunning() {
			return
		}
		if !loading {
			s.dropQueued()
		}
		loading = false
		s.catchUp()
	})
}

// dropQueued empties the restored outboxes and lists of requests, since what they held has left.
func (s *System) dropQueued() {
	for _, state := range append([]*bagState{&s.standInState}, s.states...) {
		bag := s.bagOf(state)
		bag.Outbox = nil
		bag.Requests = nil
		state.commandIDs = nil
	}
}

// catchUp brings a restored game into line with the network, which has gone on meanwhile.
func (s *System) catchUp() {
	conns := append([]*Conn{s.shared.conn}, s.conns...)
	for _, p := range s.parked {
		conns = append(conns, p.managed.conn)
	}
	for _, state := range s.states {
		if !state.isShared() {
			conns = append(conns, state.own.conn)
		}
	}
	held := map[Transport]bool{}
	for _, c := range conns {
		c.catchUp()
		held[c.transport] = true
	}
	for _, t := range slices.Collect(maps.Keys(s.recorder.live)) {
		if !held[t] {
			t.Close()
		}
	}
	s.bagClient.catchUp()
	for _, client := range s.clients {
		client.catchUp()
	}
}

// catchUp gives a restored connection the state that its transport has reached.
func (c *Conn) catchUp() {
	c.closing = slices.DeleteFunc(slices.Clone(c.closing), func(t Transport) bool {
		recorded, ok := t.(*recordedTransport)
		return ok && recorded.final != nil
	})
	t, ok := c.transport.(*recordedTransport)
	switch {
	case !ok:
	case t.closed:
		c.transport = nil
		c.Close()
	case t.final != nil:
		c.apply(*t.final)
	case t.opening != nil:
		c.apply(*t.opening)
	}
}

// catchUp has a restored client wait for the responses that are really on their way.
func (c *Client) catchUp() {
	c.lastTicket = c.traffic.lastTicket
	c.undrained = len(c.pumped) + len(c.traffic.awaited)
	for ticket := range c.traffic.inFlight {
		if !c.traffic.awaited[ticket] {
			delete(c.traffic.inFlight, ticket)
		}
	}
}

// firstResults remembers what some calls gave in this frame, for when it is run again.
type firstResults[T any] struct {
	calls   int       // so far; it is rewound with the frame, so each call has the same number in both runs
	results map[int]T `keep:"-"`
}

func newFirstResults[T any]() firstResults[T] { return firstResults[T]{results: map[int]T{}} }

// call runs fn, or in a frame's second run returns what it gave in the first.
func (f *firstResults[T]) call(h *pack.Host, fn func() T) T {
	f.calls++
	number := f.calls
	if !h.Rerunning() {
		f.results[number] = fn()
	}
	return f.results[number]
}
