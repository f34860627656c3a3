package net

import "slices"

// recipient says which bags get the response to a request.
type recipient struct {
	state     *bagState // of the bag that held the request
	allShared bool      // every shared bag instead, because a command made the request and does not know its caller
}

// enterScene runs after the old scene's entities are destroyed, and before the new one's are spawned.
func (s *System) enterScene() {
	if s.leavingScene {
		s.sendSharedOutboxes()
		s.startRequests(&s.standInState)
		s.standIn.Inbox = nil
		s.standIn.Responses = nil
		if !s.hasSharedBag() {
			s.shared.clearWrites()
		}
	}
	s.leavingScene = false
	s.awaitingURL = true
	s.sceneUpdated = false
	s.syncBags()
}

// startFrame brings in all that has arrived since the last frame.
func (s *System) startFrame() {
	s.syncBags()
	sharedStates := s.sharedStates()
	if s.hasSharedBag() {
		s.emptyStandIn(sharedStates)
	}
	s.deliverMessages(s.shared, sharedStates...)
	for _, state := range s.states {
		if !state.isShared() {
			s.deliverMessages(state.own, state)
		}
	}
	s.deliverResponses()
	for _, conn := range s.conns {
		conn.Pump()
	}
	for _, client := range s.clients {
		client.Pump()
	}
	s.syncBags()
}

// emptyStandIn gives the shared bags what the stand-in collected while there were none.
func (s *System) emptyStandIn(sharedStates []*bagState) {
	for _, state := range sharedStates {
		bag := s.bagOf(state)
		bag.addMessages(s.standIn.Inbox, &s.config.Limits)
		for _, response := range s.standIn.Responses {
			bag.addResponse(response, &s.config.Limits)
		}
		bag.Dropped += s.standIn.Dropped
		bag.Unsent += s.standIn.Unsent
	}
	s.standIn.Inbox = nil
	s.standIn.Responses = nil
	s.standIn.Dropped = 0
	s.standIn.Unsent = 0
}

// deliverMessages pumps a connection, and adds its text messages to the inbox of each bag that uses it.
// Binary messages count as dropped.
func (s *System) deliverMessages(managed *managedConn, states ...*bagState) {
	if managed.stale() { // the messages wait, in case the new scene asks for this server again
		return
	}
	managed.conn.Pump()
	messages := managed.conn.Drain()
	texts := make([]string, 0, len(messages))
	for _, m := range messages {
		if !m.Binary {
			texts = append(texts, m.String())
		}
	}
	for _, state := range states {
		bag := s.bagOf(state)
		bag.addMessages(texts, &s.config.Limits)
		bag.Dropped += len(messages) - len(texts)
	}
}

// deliverResponses pumps the bags' HTTP client, and passes each response to its recipient.
func (s *System) deliverResponses() {
	s.bagClient.Pump()
	for _, response := range s.bagClient.Drain() {
		to := s.recipients[response.ticket]
		delete(s.recipients, response.ticket)
		s.deliverResponse(to, response)
	}
}

// deliverResponse adds a response to its recipient's bags. One for a bag that has been removed is discarded.
func (s *System) deliverResponse(to recipient, response Response) {
	switch {
	case to.allShared:
		for _, state := range s.sharedStates() {
			s.bagOf(state).addResponse(response, &s.config.Limits)
		}
	case slices.Contains(s.states, to.state):
		s.bagOf(to.state).addResponse(response, &s.config.Limits)
	}
}

// endFrame makes the connections match their URLs, and sends what was queued.
func (s *System) endFrame() {
	s.syncBags()
	if !s.hasSharedBag() && s.shared.wanted().by != 0 { // a bag wrote the URL, and all the shared bags have gone
		s.shared.clearWrites()
	}
	s.awaitingURL = s.awaitingURL && s.sceneMayYetWriteURL()
	if !s.awaitingURL {
		s.shared.reconcile(s.sendSharedOutboxes)
	}
	s.startRequests(&s.standInState)
	for _, state := range s.states {
		if !state.isShared() {
			state.own.reconcile(func() { s.sendOutbox(state, state.own) })
		}
		s.startRequests(state)
	}
	s.closeParked()
	s.syncBags()
}

// sceneMayYetWriteURL reports whether a new scene has a shared bag with no URL, and has had no update in which to
// write one. That outlasts a frame only for a scene that starts in a pause.
func (s *System) sceneMayYetWriteURL() bool {
	noURL := len(s.shared.pending) == 0 && s.shared.wanted().url == ""
	return !s.sceneUpdated && s.hasSharedBag() && noURL
}

// sendSharedOutboxes sends the stand-in's outbox, and then those of the shared bags, oldest first.
func (s *System) sendSharedOutboxes() {
	s.sendOutbox(&s.standInState, s.shared)
	for _, state := range s.states {
		if state.isShared() && !s.bagOf(state).Own { // Own may have been set since the bag was last synced
			s.sendOutbox(state, s.shared)
		}
	}
}

func (s *System) sendOutbox(state *bagState, managed *managedConn) {
	bag := s.bagOf(state)
	for _, text := range bag.Outbox {
		_ = managed.conn.Send(text) // a refusal is counted in Unsent
	}
	bag.Outbox = nil
}

// startRequests starts and clears a bag's HTTP requests, and notes who is to get each response.
func (s *System) startRequests(state *bagState) {
	bag := s.bagOf(state)
	requests := bag.Requests
	bag.Requests = nil
	commandIDs := state.commandIDs
	state.commandIDs = nil
	for _, request := range requests {
		fromCommand := state == &s.standInState || slices.Contains(commandIDs, request.ID)
		to := recipient{state: state, allShared: fromCommand}
		if err := s.bagClient.Send(request); err != nil {
			s.deliverResponse(to, Response{ID: request.ID, Error: "refused: " + err.Error()})
			continue
		}
		s.recipients[s.bagClient.lastTicket] = to
	}
}
