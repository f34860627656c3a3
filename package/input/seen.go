package input

import (
	pack "github.com/jengine-go/jengine/package"
)

// devices is the keyboard, the mouse, the touches and the gamepads at one moment. A save holds none of it.
type devices struct {
	buttons      []activeButton    `keep:"memory"` // all others are at rest, and are left out to keep snapshots small
	pointer      pack.Vec          `keep:"memory"`
	wheel        pack.Vec          `keep:"memory"`
	text         string            `keep:"memory"`
	touches      []Touch           `keep:"memory"`
	shownTouches []Touch           `keep:"memory"` // those that were not taken
	touchPoints  bool              `keep:"memory"` // a touch works the pointer
	pointerTouch int               `keep:"memory"` // its ID
	padConnected [1 + MaxPads]bool `keep:"memory"`
	presses      []press           `keep:"memory"` // of this frame, in order
	lastDevice   DeviceKind        `keep:"memory"`
	composition  string            `keep:"memory"`
	unfocused    bool              `keep:"memory"`
	closing      bool              `keep:"memory"` // asked for in this frame, and not cancelled
}

// forgetFrame clears what lasts for only one frame.
func (d *devices) forgetFrame() {
	d.wheel = pack.Vec{}
	d.text = ""
	d.presses = d.presses[:0]
	d.closing = false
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
	shownTouches := append(d.shownTouches[:0], source.shownTouches...)
	presses := append(d.presses[:0], source.presses...)
	*d = *source
	d.shownTouches = shownTouches
	d.presses = presses
	d.buttons = buttons
	d.touches = touches
}
