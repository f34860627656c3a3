package input

import pack "github.com/jengine-go/jengine/package"

// Isolate is for package rollback, whose sync test shows a scene only the input that it would get online. A game has no need of it.
// The scene then reads only the actions, keys and buttons that isShown accepts, and no pointer, wheel, touch or text.
// Nil ends that. Call it before frames that will be rewound.
// Hidden keys still work their actions, and players still join by them.
func (s *State) Isolate(isShown func(name Button, isAction bool) bool) { s.isShown = isShown }

// isHidden reports whether Isolate keeps a name from a device. Nothing reaches the raw one online.
func (d Device) isHidden(name Button, isAction bool) bool {
	isShown := d.state.isShown
	return isShown != nil && (d.raw || !isShown(name, isAction))
}

// forgetAllButButtons is Isolate's part in a frame's latch.
func (d *devices) forgetAllButButtons() {
	d.pointer, d.wheel = pack.Vec{}, pack.Vec{}
	d.touches, d.shownTouches = nil, nil
	d.text, d.composition = "", ""
}
