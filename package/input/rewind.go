package input

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// present is what is true of the player, whatever moment the game has been put back to. It is never rewound.
type present struct {
	devices  devices  // as the latest frame latched them
	restored bool     // the game has been put back since that frame
	missed   *devices // what this frame must catch up with; nil unless it is the first since a restore
}

func (p *present) beginFrame() {
	p.missed = nil
	if p.restored {
		p.restored = false
		p.missed = &devices{}
		p.missed.copyFrom(&p.devices)
	}
}

// notePresent remembers the devices as they now are, unless what the game has is a restored past.
func (s *State) notePresent() {
	if !s.present.restored {
		s.present.devices.copyFrom(&s.seen)
	}
}

// keep declares the game's state, and follows restores.
func (s *State) keep() {
	pack.Keep(s.host, "devices", &s.seen)
	pack.Keep(s.host, "actions", &s.actions)
	pack.Keep(s.host, "unsaved_actions", &s.unsaved)
	pack.Keep(s.host, "players", &s.party)
	pack.Keep(s.host, "drives", &s.drives)
	pack.Keep(s.host, "repeat", &s.repeat)
	pack.Keep(s.host, "text_fields", &s.text)
	pack.Keep(s.host, "sticks", &s.sticks)
	pack.Keep(s.host, "captures", &s.captures)
	pack.Restored.On(s.host, func(struct{}) {
		if !s.host.Rerunning() {
			s.present.restored = true
			s.bindWhatASaveLacks()
		}
	})
}

// unsavedActions is a copy of the actions that a snapshot rewinds, but that loading a save leaves alone.
type unsavedActions struct {
	list []action `keep:"-"` // replaced, never changed
}

// bindWhatASaveLacks puts back the actions that loading has taken away, such as those that a patch has added since, and those
// that the player has chosen. After any other restore it changes nothing.
func (s *State) bindWhatASaveLacks() {
	for _, a := range s.unsaved.list {
		if a.chosen {
			s.choose(a.name, a.player, a.buttons)
		} else if s.findAction(a.name, a.player) == nil {
			s.bind(a.name, a.player, a.buttons)
		}
	}
	for i := range s.actions {
		s.settleAction(&s.actions[i])
	}
	s.noteBindings()
}

// noteBindings is called after any change to the actions, so that loading a save can put back those that it lacks.
func (s *State) noteBindings() { s.unsaved.list = slices.Clone(s.actions) }

// catchUp brings restored input into line with the real devices. What was let go meanwhile is released, so that a game
// that waits for that is not stuck. What went down meanwhile has had its press, and gets no other. What was taken stays so.
func (s *State) catchUp(actual *devices) {
	for _, button := range actual.buttons {
		s.seen.activate(button.name)
	}
	buttons := slices.Clone(s.seen.buttons)
	s.seen.copyFrom(actual)
	s.seen.forgetFrame()
	s.seen.buttons = buttons
	for i := range buttons {
		var now activeButton
		if found := actual.find(buttons[i].name); found != nil {
			now = *found
		}
		buttons[i].sent = now.sent
		buttons[i].taken = now.taken
		s.setWithoutPress(&buttons[i].physical, now.physical.value)
	}
	s.updateAll(s.setWithoutPress)
}
