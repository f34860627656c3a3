package input

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// HideAllButActions leaves the game nothing of this frame's input but its actions, and some keys or buttons: no other, and no
// pointer, wheel, touch or text. Call it in [Latched], in a frame that will be rewound. It is how the sync test shows a scene what
// it would be given online.
func (s *State) HideAllButActions(except ...Button) {
	seen := &s.seen
	seen.buttons = slices.DeleteFunc(seen.buttons, func(b activeButton) bool { return !slices.Contains(except, b.name) })
	seen.pointer, seen.wheel = pack.Vec{}, pack.Vec{}
	seen.touches, seen.shownTouches = nil, nil
	seen.presses = slices.DeleteFunc(seen.presses, func(p press) bool { return s.joinerOf(p) == 0 }) // players join online too
	seen.text, seen.composition = "", ""
}
