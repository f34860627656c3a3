package input

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// devices is the keyboard, the mouse, the touches and the gamepads at one moment. A save holds none of it.
type devices struct {
	buttons      []activeButton    `keep:"memory"` // all others are at rest, and are left out to keep snapshots small
	pointer      pack.Vec          `keep:"memory"`
	wheel        pack.Vec          `keep:"memory"`
	text         string            `keep:"memory"`
	touches      []Touch           `keep:"memory"`
	touchPoints  bool              `keep:"memory"` // a touch works the pointer
	pointerTouch int               `keep:"memory"` // its ID
	padConnected [1 + MaxPads]bool `keep:"memory"`
}

// find returns nil for a button that is at rest. The pointer is good until the next activate.
func (d *devices) find(name Button) *activeButton {
	for i := range d.buttons {
		if d.buttons[i].name == name {
			return &d.buttons[i]
		}
	}
	return nil
}

// activate is find, but adds a button that was at rest.
func (d *devices) activate(name Button) *activeButton {
	if d.find(name) == nil {
		d.buttons = append(d.buttons, activeButton{name: name})
	}
	return d.find(name)
}

// copyFrom shares no memory with the source.
func (d *devices) copyFrom(source *devices) {
	buttons := append(d.buttons[:0], source.buttons...)
	touches := append(d.touches[:0], source.touches...)
	*d = *source
	d.buttons = buttons
	d.touches = touches
}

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

// keep declares the game's state, and follows restores.
func (s *State) keep() {
	pack.Keep(s.host, "devices", &s.seen)
	pack.Keep(s.host, "actions", &s.actions)
	pack.Keep(s.host, "unsaved_actions", &s.unsaved)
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

// bindWhatASaveLacks puts back the actions that loading has taken away, such as those that a patch has added since.
// After any other restore it changes nothing.
func (s *State) bindWhatASaveLacks() {
	for _, a := range s.unsaved.list {
		if s.findAction(a.name) == nil {
			s.bind(a.name, a.buttons)
		}
	}
	for i := range s.actions {
		s.settleAction(&s.actions[i])
	}
}

// catchUp brings restored input into line with the real devices. What was let go meanwhile is released, so that a game
// that waits for that is not stuck. What went down meanwhile has had its press, and gets no other.
func (s *State) catchUp(actual *devices) {
	for _, button := range actual.buttons {
		s.seen.activate(button.name)
	}
	buttons := s.seen.buttons
	s.seen = *actual
	s.seen.buttons = buttons
	s.seen.touches = slices.Clone(actual.touches)
	s.seen.wheel = pack.Vec{}
	s.seen.text = ""
	for i := range buttons {
		var now activeButton
		if found := actual.find(buttons[i].name); found != nil {
			now = *found
		}
		buttons[i].raw = now.raw
		for device, state := range now.states {
			s.setWithoutPress(&buttons[i].states[device], state.value, state.down)
		}
	}
	for i := range s.actions {
		for device := range 1 + MaxPads {
			value, down := s.combineButtons(s.actions[i].buttons, device)
			s.setWithoutPress(&s.actions[i].states[device], value, down)
		}
	}
}

func (s *State) setWithoutPress(state *controlState, value float64, down bool) {
	state.down = state.down || down
	s.setState(state, value, down)
}
