package net

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// bagState is what the package keeps about an entity's bag, out of the game's sight.
type bagState struct {
	entity     ecs.Entity
	own        *managedConn // nil if the bag uses the shared connection
	writtenURL string       // the last URL that the game wrote to this bag
	seenURL    string       // the bag's URL when the package last read or set it; if the bag differs, Go has written it
	commandIDs []string     // the IDs of the requests that a command, rather than the entity, queued in the bag
}

func (b *bagState) isShared() bool { return b.own == nil }

// parkedConn is a destroyed entity's own connection. It stays open while the scene changes, in case an entity of the
// same name in the new scene asks for the same URL.
type parkedConn struct {
	entityName string
	managed    *managedConn
}

// bagOf returns the bag that a state belongs to.
func (s *System) bagOf(state *bagState) *Bag {
	if state == &s.standInState {
		return &s.standIn
	}
	return s.bags.Get(state.entity)
}

// stateOf returns the state of an entity's bag, or nil.
func (s *System) stateOf(e ecs.Entity) *bagState {
	if i := slices.IndexFunc(s.states, func(state *bagState) bool { return state.entity == e }); i >= 0 {
		return s.states[i]
	}
	return nil
}

// hasSharedBag reports whether any entity's bag uses the shared connection.
func (s *System) hasSharedBag() bool {
	return slices.ContainsFunc(s.states, (*bagState).isShared)
}

// sharedStates returns the states of the shared bags, oldest first. If there are none, it returns the stand-in's.
func (s *System) sharedStates() []*bagState {
	if !s.hasSharedBag() {
		return []*bagState{&s.standInState}
	}
	return slices.DeleteFunc(slices.Clone(s.states), func(state *bagState) bool { return !state.isShared() })
}

func (s *System) onBagAdded(e ecs.Entity) {
	s.states = append(s.states, &bagState{entity: e})
	s.syncBags()
}

// onSpawned runs when a new entity has all its components. An empty URL that a bag is spawned with does not count
// as a write, since it would disconnect the other shared bags.
func (s *System) onSpawned(e ecs.Entity) {
	if s.bags.Get(e) == nil {
		return
	}
	if state := s.stateOf(e); state != nil && state.writtenURL == "" {
		s.shared.removeWrite(e)
	}
	s.syncBags()
}

// onBagRemoved sees that the bag's last messages and requests still go out, and closes or parks its own connection.
func (s *System) onBagRemoved(e ecs.Entity) {
	state := s.stateOf(e)
	if state == nil {
		return
	}
	s.detectWrites(state)
	s.startRequests(state)
	switch {
	case state.isShared():
		s.standIn.Outbox = append(s.standIn.Outbox, s.bagOf(state).Outbox...)
	case s.leavingScene:
		s.sendOutbox(state, state.own)
		s.parked = append(s.parked, parkedConn{entityName: s.host.Name(e), managed: state.own})
	default:
		s.closeOwnConn(state)
	}
	s.states = slices.DeleteFunc(s.states, func(other *bagState) bool { return other == state })
}

// closeOwnConn sends the bag's outbox, connecting first if it must, and then closes the bag's own connection.
func (s *System) closeOwnConn(state *bagState) {
	if len(s.bagOf(state).Outbox) > 0 {
		state.own.reconcile(func() { s.sendOutbox(state, state.own) })
	}
	state.own.conn.Close()
	state.own = nil
}

// reuseParked gives a bag that has yet to connect the connection that an entity of the same name had to the same URL
// in the last scene, if there is one.
func (s *System) reuseParked(state *bagState) {
	url := state.own.wanted().url
	if url == "" || state.own.conn.URL() != "" {
		return
	}
	i := slices.IndexFunc(s.parked, func(p parkedConn) bool {
		return p.entityName == s.host.Name(state.entity) && p.managed.conn.URL() == url
	})
	if i < 0 {
		return
	}
	reused := s.parked[i].managed
	reused.pending = state.own.pending
	state.own = reused
	s.parked = slices.Delete(s.parked, i, i+1)
}

func (s *System) closeParked() {
	for _, p := range s.parked {
		p.managed.conn.Close()
	}
	s.parked = nil
}
