package net

import "github.com/jengine-go/jengine/ecs"

// syncBags takes in what Go has written to the bags, and then copies each connection's status into its bags.
// A script's write is announced through onScriptWrite, but Go assigns to the fields, so its writes must be looked for.
func (s *System) syncBags() {
	s.detectAllWrites()
	s.copyStatus(s.shared, s.sharedStates()...)
	for _, state := range s.states {
		if !state.isShared() {
			s.reuseParked(state)
			s.copyStatus(state.own, state)
		}
	}
}

// onScriptWrite runs after a script or a scene file has set a field of a bag. An error refuses the write.
func (s *System) onScriptWrite(e ecs.Entity, bag *Bag, field string) error {
	if field != "url" && field != "own" {
		return bag.checkWrite(field, &s.config.Limits)
	}
	if state := s.stateOf(e); state != nil && field == "url" {
		state.seenURL = bag.URL
		s.detectAllWrites() // any writes from Go came before this one, which must win
		s.writeURL(state, state.seenURL)
	}
	s.syncBags()
	return nil
}

// writeURL records that the game wrote a bag's URL. A command writes as the stand-in.
func (s *System) writeURL(state *bagState, url string) {
	managed := s.shared
	if !state.isShared() {
		managed = state.own
	}
	changed := !s.awaitingURL && url != managed.conn.URL()
	if changed && managed.conn.live() && !managed.stale() { // what was queued before the change is meant for the old server
		if state.isShared() {
			s.sendSharedOutboxes()
		} else {
			s.sendOutbox(state, managed)
		}
	}
	state.writtenURL = url
	managed.addWrite(urlWrite{by: state.entity, url: url, changed: changed})
}

// detectWrites acts on any change to a bag's Own and URL since the package last looked.
func (s *System) detectWrites(state *bagState) {
	bag := s.bagOf(state)
	needsWrite := bag.URL != state.seenURL
	state.seenURL = bag.URL
	if needsWrite {
		state.writtenURL = bag.URL
	}
	switch {
	case bag.Own && state.isShared():
		// The bag's URL moves from the shared connection to its own, so that url and own can be written in either order.
		s.shared.removeWrite(state.entity)
		state.own = &managedConn{conn: s.newRecordedConn()}
		needsWrite = true
	case !bag.Own && !state.isShared():
		// The bag takes its URL along to the shared connection, unless that has one.
		s.closeOwnConn(state)
		if state.writtenURL != "" && s.shared.wanted().url == "" {
			needsWrite = true
		}
	}
	if needsWrite {
		s.writeURL(state, state.writtenURL)
	}
}

// detectAllWrites is detectWrites for every bag, and for the URL of the stand-in.
func (s *System) detectAllWrites() {
	for _, state := range s.states {
		s.detectWrites(state)
	}
	if s.standIn.URL != s.standInState.seenURL {
		s.standInState.seenURL = s.standIn.URL
		s.writeURL(&s.standInState, s.standIn.URL)
	}
}

// copyStatus puts a connection's URL, state, error and new losses into the bags that use it.
func (s *System) copyStatus(managed *managedConn, states ...*bagState) {
	url := managed.wanted().url
	connState, reason := managed.status()
	dropped, unsent := managed.takeLosses()
	for _, state := range states {
		state.seenURL = url
		bag := s.bagOf(state)
		bag.URL = url
		bag.State = connState
		bag.Error = reason
		bag.Dropped += dropped
		bag.Unsent += unsent
	}
}
