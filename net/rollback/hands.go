package rollback

import (
	"slices"

	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// hands reads the player's own devices for a match's actions. Frames and ticks need not coincide, so it gathers between moves.
type hands struct {
	host    *pack.Host // the player's
	buttons []input.Button
	values  []float64 // of the latest frame
	tapped  []bool    // since the last move
}

func newHands(h *pack.Host) hands { return hands{host: h, buttons: input.Buttons()} }

// read takes in a frame's input. In a pause of the player's own engine, as under a menu, their hands are at rest.
func (h *hands) read(match *matchState) {
	actions := match.actions.names
	h.values = append(h.values[:0], make([]float64, len(actions))...)
	h.tapped = append(h.tapped, make([]bool, max(len(actions)-len(h.tapped), 0))...)
	if h.host.Paused() {
		return
	}
	own := input.From(h.host)
	ownActions := own.Actions()
	for i, action := range actions {
		for _, name := range h.sourcesOf(action, ownActions, match.keys) {
			h.values[i] = max(h.values[i], own.Value(name))
			h.tapped[i] = h.tapped[i] || own.Pressed(name)
		}
	}
}

// sourcesOf returns the names that work an action. That is the player's own action of that name, as they may have rebound it, or else
// the buttons that the match binds for all. Each sofa player's own buttons work too, so any seat can use either side of the keyboard.
func (h *hands) sourcesOf(action input.Button, ownActions []input.Button, match *input.State) []input.Button {
	forAll := match.Bindings(action)
	sources := forAll
	if slices.Contains(ownActions, action) || forAll == nil && slices.Contains(h.buttons, action) {
		sources = []input.Button{action}
	}
	for number := 1; number <= input.MaxPlayers; number++ {
		if buttons := match.Player(number).Bindings(action); !slices.Equal(buttons, forAll) {
			sources = slices.Concat(sources, buttons)
		}
	}
	return sources
}

// take returns a move's pushes. A tap that is over already is held for this one tick, so that it is not lost.
func (h *hands) take() string {
	const downFrom = 0.5
	values := slices.Clone(h.values)
	for i := range values {
		if h.tapped[i] && values[i] < downFrom {
			values[i] = 1
		}
	}
	clear(h.tapped)
	return wire.NewPushes(values)
}
