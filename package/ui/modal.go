package ui

import (
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
)

// Modal puts its box over all others, and darkens the rest of the screen. While it is there, it takes all input but F1 to F12.
// Escape, the gamepad's B, or a click or a tap beside it closes it, which destroys its entity. Its default skin is "panel".
// While a field is being typed in, the first of those only ends the typing. A key or a stick that is still held when it has gone
// is the game's again, but for those that press and close.
type Modal struct {
	Stays bool `doc:"Only a button closes it."`
}

// AddTo makes the component a [pack.Part].
func (m Modal) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, m) }

// OnClose returns the modal as a part with a listener for [Closed].
func (m Modal) OnClose(fn func(choice int)) pack.Part {
	return With(m, On(Closed, func(event Event) { fn(event.Index) }))
}

// askWidth is the width at which a question wraps.
const askWidth = 290

// Ask is a part that is a modal with a question and a button for each choice. answer is given the choice's index, or -1 if the
// player backed out. It may be nil.
func Ask(question string, choices []string, answer func(choice int)) pack.Part {
	buttons := make([]pack.Part, len(choices))
	for i, choice := range choices {
		buttons[i] = With(Button{Label: choice, Closes: true}, Box{Grow: 1})
	}
	// The width is on the question's box, because the caller may replace the modal's.
	asking := With(Column(With(Label{Text: question}, Box{Max: pack.V(askWidth, 0)}), Row(buttons...)), Modal{})
	if answer == nil {
		return asking
	}
	return With(asking, Modal{}.OnClose(answer))
}

// close emits Closed for a modal or a dialogue, and then destroys it.
func (s *System) close(e ecs.Entity, choice int) {
	s.emit(Closed, Event{Entity: e, Index: choice})
	s.later(func() { s.host.Destroy(e) })
}
