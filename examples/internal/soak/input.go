package soak

import (
	"math/rand/v2"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// RandomInput plays a game that has no bot. Several times a second it holds or lets go of a key, or clicks somewhere.
func RandomInput() jengine.Option {
	return jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		dice, keys := h.NewRand("soak"), input.From(h)
		pack.BetweenFrames.On(h, func(struct{}) {
			if dice.IntN(6) == 0 {
				actAtRandom(keys, dice, h.Size())
			}
		})
		return nil
	}))
}

func actAtRandom(keys *input.State, dice *rand.Rand, screen pack.Vec) {
	buttons := buttonsOf(keys)
	button := buttons[dice.IntN(len(buttons))]
	switch {
	case button == input.MouseLeft:
		keys.Click(screen.Mul(pack.V(dice.Float64(), dice.Float64())))
	case keys.Raw().Down(button):
		keys.Release(button)
	default:
		keys.Press(button)
	}
}

// buttonsOf returns the keys that menus take, and those that the game has bound for its first two players.
func buttonsOf(keys *input.State) []input.Button {
	buttons := []input.Button{input.Left, input.Right, input.Up, input.Down, input.Enter, input.Space, input.Escape, input.MouseLeft}
	for _, player := range []*input.Player{keys.Player(1), keys.Player(2)} {
		for _, action := range player.Actions() {
			for _, button := range player.Bindings(action) {
				if button.Kind() == input.Keyboard {
					buttons = append(buttons, button)
				}
			}
		}
	}
	return buttons
}
