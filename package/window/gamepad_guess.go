package window

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// maxStickRest is how far from its centre an axis may rest and still be taken for half of a stick.
const maxStickRest = 0.5

// guessedLayout reads a gamepad that has no standard layout as if its buttons and axes were in the standard order. The names
// may then be wrong, but a player can rebind them.
type guessedLayout struct {
	ignored [len(padReading{}.axes)]bool // the axes of triggers and throttles, which rest at one end and would always be held
}

// readUnmapped returns a gamepad's first buttons and axes, in the order that the system gives them.
func readUnmapped(id ebiten.GamepadID) (now padReading) {
	for i := range now.buttons {
		if ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(i)) {
			now.buttons[i] = 1
		}
	}
	for i := range min(len(now.axes), ebiten.GamepadAxisCount(id)) {
		now.axes[i] = ebiten.GamepadAxisValue(id, i)
	}
	return now
}

// guessLayout goes by a gamepad's first reading. The first two axes are always its main stick, which may well be pushed then.
func guessLayout(first padReading) (layout guessedLayout) {
	for i := int(ebiten.StandardGamepadAxisRightStickHorizontal); i < len(first.axes); i++ {
		layout.ignored[i] = math.Abs(first.axes[i]) > maxStickRest
	}
	return layout
}

func (l guessedLayout) apply(now padReading) padReading {
	for i, ignored := range l.ignored {
		if ignored {
			now.axes[i] = 0
		}
	}
	return now
}
