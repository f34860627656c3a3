package rollback

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/net/online"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// patienceSeconds is how long a match may wait for input before the player is told.
const patienceSeconds = 0.5

// JoinScene returns a scene for a game that has no lobby of its own: give it to jengine.WithScene, and start there. It joins a room,
// and says at the top of the screen what the player is waiting for. It quits the game when the match is over, and reports an error
// if it gets no seat or loses it.
func JoinScene(url, kind string, options online.Options) func(h *pack.Host) error {
	return func(h *pack.Host) error {
		s, client := From(h), online.From(h)
		if s == nil {
			return errors.New("joining a match needs the package " + Name)
		}
		online.StatusChanged.On(h, func(status online.Status) {
			if status == online.Failed {
				h.Report(errors.New(client.Reason()))
			}
			if status == online.Failed || status == online.Left {
				h.Quit()
			}
		})
		if hud.From(h) != nil && !h.Resuming() {
			s.showNotices(h)
		}
		return client.Join(url, kind, options)
	}
}

func (s *System) showNotices(h *pack.Host) {
	const size, fromTop = 20, 12
	notice := h.Spawn(transform.At(0, fromTop), hud.Text{Size: size, Anchor: render.Top, Shadow: pack.RGB(0)})
	waited, tick := 0.0, 0
	pack.Keep(h, "tick", &tick)
	pack.Keep(h, "waited", &waited)
	pack.Update.On(h, func(dt float64) {
		stats := s.Stats()
		waited += dt
		if stats.State != Waiting || stats.Tick != tick {
			waited = 0
		}
		tick = stats.Tick
		h.Report(h.SetField(notice, "text", "text", noticeFor(online.From(h).Status(), stats, waited)))
	})
}

func noticeFor(status online.Status, stats Stats, waited float64) string {
	switch {
	case status == online.Joining:
		return "Connecting"
	case status == online.Reconnecting:
		return "Reconnecting"
	case stats.State == Gathering:
		return "Waiting for players"
	case stats.State == CatchingUp:
		return fmt.Sprintf("Catching up: %d%%", 100*stats.Tick/(stats.Tick+stats.Behind))
	case waited > patienceSeconds:
		return "Waiting for the others"
	}
	return ""
}
