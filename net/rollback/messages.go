package rollback

import (
	"fmt"

	"github.com/jengine-go/jengine/net/internal/inbox"
	pack "github.com/jengine-go/jengine/package"
)

// confirmed carries each message of the match, once its tick is final.
var confirmed = pack.NewHook[pack.Message]("rollback.On")

// On calls fn in a player's own engine for each message of a name that the match emits, with Game.emit or [pack.Messages], until h's
// owner ends. It comes once, when its tick is confirmed, and never from a wrong guess. That is the place to save a score or open a menu.
// Data that does not fit T is reported.
func On[T any](h *pack.Host, name string, fn func(data T)) *pack.Listener {
	return confirmed.On(h, func(m pack.Message) {
		if m.Name != name {
			return
		}
		data, err := inbox.Decode[T](m.Data)
		if err != nil {
			h.Report(fmt.Errorf("the match's message %q: %w", name, err))
			return
		}
		fn(data)
	})
}
