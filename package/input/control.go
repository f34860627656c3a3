package input

// downThreshold is how far an analogue button must be pushed to count as down.
const downThreshold = 0.5

// edges says whether a button went down, went up or repeated, in some span of time.
type edges struct{ pressed, released, repeated bool }

// record notes that the button has just gone down, or up.
func (e *edges) record(down bool) {
	if down {
		e.pressed = true
	} else {
		e.released = true
	}
}

// controlState is the state of one button or action, in one view.
type controlState struct {
	value   float64 // from 0 to 1
	heldFor float64 // seconds of frame time since it went down
	down    bool

	frameEdges   edges // of this frame
	stepEdges    edges // that the running fixed step sees
	pendingEdges edges // that no fixed step has seen yet; the next one takes them

	// What the game may have seen already, which taking a button cannot undo.
	seenDown     bool
	olderPending edges
}

func (c controlState) isDown() bool            { return c.down }
func (c controlState) wasPressed() bool        { return c.frameEdges.pressed }
func (c controlState) wasReleased() bool       { return c.frameEdges.released }
func (c controlState) pressedOrRepeated() bool { return c.frameEdges.pressed || c.frameEdges.repeated }
func (c controlState) howFar() float64         { return c.value }

// control is the state of a button or an action in each view.
type control [viewCount]controlState

// activeButton is a button that is pushed, or has an edge to report.
type activeButton struct {
	name     Button
	sent     pushes       // the value that each source last sent
	taken    sourceSet    // the sources on which it is hidden from the game
	physical controlState // what [State.Raw] reads
	states   control      // what the game reads
}

// shown returns how far each source pushes the button, as far as the game knows.
func (b *activeButton) shown() pushes {
	shown := b.sent
	for source := range shown {
		if b.taken.has(source) {
			shown[source] = 0
		}
	}
	return shown
}

// held returns the sources on which the button is down.
func (b *activeButton) held() sourceSet {
	var held sourceSet
	for source, value := range b.sent {
		if value >= downThreshold {
			held |= only(source)
		}
	}
	return held
}

// setButton takes in a button's new value from one source.
func (s *State) setButton(name Button, source int, value float64) {
	button := s.seen.activate(name)
	if value >= downThreshold && !button.held().has(source) {
		s.seen.presses = append(s.seen.presses, press{button: name, source: source})
		s.seen.lastDevice = kindOfPress(name, source)
	}
	button.sent[source] = min(value, 1)
	button.taken &= button.held()
	s.setState(&button.physical, button.sent.strongest(everySource))
	s.updateButton(button, s.setState)
	for i := range s.actions {
		if s.actions[i].uses(name) {
			s.updateAction(&s.actions[i], s.setState)
		}
	}
}

// stateSetter gives a control a new value. Each one has its own rule for which edges the game then sees.
type stateSetter func(state *controlState, value float64)

// updateButton brings what the game reads of a button into line with its sources, in every view.
func (s *State) updateButton(button *activeButton, set stateSetter) {
	for view, value := range s.buttonValues(button) {
		set(&button.states[view], value)
	}
}

// updateAction brings an action into line with its buttons, in every view.
func (s *State) updateAction(a *action, set stateSetter) {
	for view, value := range s.actionValues(a) {
		set(&a.states[view], value)
	}
}

// updateAll does so for every button and action.
func (s *State) updateAll(set stateSetter) {
	for i := range s.seen.buttons {
		s.updateButton(&s.seen.buttons[i], set)
	}
	for i := range s.actions {
		s.updateAction(&s.actions[i], set)
	}
}

// buttonValues works out how far the game sees a button pushed, in each view.
func (s *State) buttonValues(button *activeButton) (values [viewCount]float64) {
	shown := button.shown()
	for view := range values {
		values[view] = max(shown.strongest(s.sourcesOf(view)), s.driven(button.name, false, view))
	}
	return values
}

// actionValues is buttonValues for an action, which is pushed as far as the strongest of its buttons.
func (s *State) actionValues(a *action) (values [viewCount]float64) {
	var shown pushes
	for _, name := range a.buttons {
		if button := s.seen.find(name); button != nil {
			shown.join(button.shown())
		}
	}
	for view := range values {
		value := max(shown.strongest(s.actionSources(a, view)), s.driven(a.name, true, view))
		for _, name := range a.buttons {
			value = max(value, s.driven(name, false, view))
		}
		values[view] = value
	}
	return values
}

// setState stores a control's value, and records an edge if it went down or up.
func (s *State) setState(state *controlState, value float64) {
	wasDown := state.down
	setQuietly(state, value)
	if state.down == wasDown {
		return
	}
	state.frameEdges.record(state.down)
	if !s.host.Paused() {
		state.pendingEdges.record(state.down)
	}
}

// setWithoutPress is setState for a button that may have gone down some time ago: only a release is an edge.
func (s *State) setWithoutPress(state *controlState, value float64) {
	if value >= downThreshold && !state.down {
		state.down = true
		state.seenDown = true
	}
	s.setState(state, value)
}

// setQuietly stores a control's value, and records no edge.
func setQuietly(state *controlState, value float64) {
	state.value = value
	state.down = value >= downThreshold
	if !state.down {
		state.heldFor = 0
		state.frameEdges.repeated = false
		state.pendingEdges.repeated = false
	}
}
