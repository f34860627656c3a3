package debug

import (
	"errors"
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

const (
	historySeconds = 10

	// These bound the memory, so a very fast display or a game of over 1000 entities has a shorter history.
	maxMoments         = 2400
	maxHistoryEntities = 600 * 1000 // over all moments
)

// History holds a snapshot of each frame of the last ten seconds of play, for tools that go back in time.
// It records only while the overlay is shown or a tool has called [History.Use], and leaves out paused frames.
type History struct {
	host    *pack.Host
	overlay *Overlay
	users   int

	moments  []*moment // oldest first
	spare    *moment   // the last to be dropped, whose memory the next one takes
	entities int       // over all moments
	cursor   int       // the index of the moment that the game is at, or has gone on from
	wentOn   bool      // the game has gone on from there, through frames that could not be captured

	seconds  float64 // the real time played, up to the game's present frame
	frameLen float64 // of the frame that is running
	played   bool    // that frame has had an update

	problem   error
	problemAt float64 // as seconds
}

// moment is the game at the end of one frame.
type moment struct {
	snapshot pack.Snapshot
	seconds  float64 // as History.seconds
	entities int
}

// History returns the history that the overlay shares with other tools.
func (o *Overlay) History() *History { return o.history }

func newHistory(h *pack.Host, o *Overlay) *History {
	history := &History{host: h, overlay: o}
	pack.FrameStart.On(h, func(dt float64) {
		history.frameLen = dt
		history.played = false
	})
	pack.AfterUpdate.On(h, func(float64) { history.played = true })
	pack.BetweenFrames.On(h, func(struct{}) { history.endFrame() })
	return history
}

// Use has the history recorded until release is called. When no tool uses it, it is forgotten.
func (hs *History) Use() (release func()) {
	hs.users++
	released := false
	return func() {
		if !released {
			released = true
			hs.users--
		}
	}
}

// Span returns the seconds from the oldest moment to the newest, and how many before the newest the game is at.
func (hs *History) Span() (length, ago float64) {
	if len(hs.moments) == 0 {
		return 0, 0
	}
	newest := hs.moments[len(hs.moments)-1].seconds
	return newest - hs.moments[0].seconds, newest - hs.moments[hs.cursor].seconds
}

// Problem says why a frame of the last ten seconds could not be captured, and so is skipped. It is nil if all were.
func (hs *History) Problem() error { return hs.problem }

// GoBack pauses the game, and puts it at the moment nearest to some seconds before the newest. The later moments stay
// until the game plays on. Call it between frames.
func (hs *History) GoBack(seconds float64) error {
	if len(hs.moments) == 0 {
		return errors.Join(errors.New("there is no history yet"), hs.problem)
	}
	wanted := hs.moments[len(hs.moments)-1].seconds - seconds
	index := len(hs.moments) - 1
	for index > 0 && wanted < (hs.moments[index-1].seconds+hs.moments[index].seconds)/2 {
		index--
	}
	return hs.show(index)
}

// stepBack goes to the moment before the game's, if there is one.
func (hs *History) stepBack() error {
	index := hs.cursor - 1
	if hs.wentOn {
		index = hs.cursor
	}
	if index < 0 || len(hs.moments) == 0 {
		return nil
	}
	return hs.show(index)
}

func (hs *History) show(index int) error {
	if err := hs.host.Restore(&hs.moments[index].snapshot); err != nil {
		return err
	}
	hs.host.SetPaused(true)
	hs.cursor = index
	hs.wentOn = false
	hs.seconds = hs.moments[index].seconds
	return nil
}

func (hs *History) endFrame() {
	switch {
	case hs.users == 0 && !hs.overlay.shown:
		*hs = History{host: hs.host, overlay: hs.overlay}
	case hs.played:
		hs.seconds += hs.frameLen
		hs.record()
	case len(hs.moments) == 0 && hs.problem == nil: // a tool was opened in a pause
		hs.record()
	}
}

// record adds the present moment, in place of any that the game had gone back from.
func (hs *History) record() {
	for len(hs.moments) > hs.cursor+1 {
		hs.drop(len(hs.moments) - 1)
	}
	if hs.seconds-hs.problemAt > historySeconds {
		hs.problem = nil
	}
	if hs.spare == nil {
		hs.spare = &moment{}
	}
	err := hs.host.Snapshot(&hs.spare.snapshot)
	hs.wentOn = err != nil
	if err != nil {
		hs.problem = fmt.Errorf("history skips frame %d: %w", hs.host.FramesPlayed(), err)
		hs.problemAt = hs.seconds
		return
	}
	now := hs.spare
	hs.spare = nil
	now.seconds = hs.seconds
	now.entities = hs.host.World().Len()
	hs.moments = append(hs.moments, now)
	hs.entities += now.entities
	for len(hs.moments) > 2 && hs.isTooLong() {
		hs.drop(0)
	}
	hs.cursor = len(hs.moments) - 1
}

func (hs *History) isTooLong() bool {
	return hs.seconds-hs.moments[0].seconds > historySeconds || len(hs.moments) > maxMoments || hs.entities > maxHistoryEntities
}

func (hs *History) drop(index int) {
	hs.spare = hs.moments[index]
	hs.entities -= hs.spare.entities
	hs.moments = slices.Delete(hs.moments, index, index+1)
}
