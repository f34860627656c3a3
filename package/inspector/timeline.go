package inspector

import (
	"errors"
	"time"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/debug"
)

// attendedFor is how long history is recorded after the page last asked for anything. A browser may wake a hidden page
// only once a minute.
const attendedFor = 90 * time.Second

var errNoHistory = errors.New("going back in time needs the package " + debug.Name)

// timeline has the debug package's history recorded while a page is open.
type timeline struct {
	releaseHistory func() // nil while no page is
	attendedAt     time.Time
}

// timelineView is what the time bar shows, in seconds.
type timelineView struct {
	Length  float64 `json:"length"`
	Ago     float64 `json:"ago"`
	Problem string  `json:"problem"`
}

// scrubRequest asks for the moment some seconds before the newest.
type scrubRequest struct{ Ago float64 }

func (in *Inspector) installTimeline() {
	pack.BetweenFrames.On(in.host, func(struct{}) {
		if in.releaseHistory != nil && time.Since(in.attendedAt) > attendedFor {
			in.releaseHistory()
			in.releaseHistory = nil
		}
	})
}

// attend notes that a page is open, and returns its time bar.
func (in *Inspector) attend(struct{}) (view timelineView, _ error) {
	overlay := debug.From(in.host)
	if overlay == nil {
		return timelineView{Problem: errNoHistory.Error()}, nil
	}
	past := overlay.History()
	in.attendedAt = time.Now()
	if in.releaseHistory == nil {
		in.releaseHistory = past.Use()
	}
	view.Length, view.Ago = past.Span()
	if err := past.Problem(); err != nil {
		view.Problem = err.Error()
	}
	return view, nil
}

// scrub pauses the game at an earlier moment.
func (in *Inspector) scrub(request scrubRequest) (struct{}, error) {
	overlay := debug.From(in.host)
	if overlay == nil {
		return struct{}{}, errNoHistory
	}
	in.pendingSteps = 0
	return struct{}{}, overlay.History().GoBack(request.Ago)
}
