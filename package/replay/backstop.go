package replay

import (
	"errors"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// onBackstop calls fn with the error's text when the wall clock stops a script. Unlike a script's budget of work, that
// strikes at a different point in each run, so a replay cannot repeat it.
func onBackstop(h *pack.Host, fn func(message string)) {
	onFirstRun(h, pack.Failed, func(err error) {
		if errors.Is(err, script.ErrTimeout) && !errors.Is(err, script.ErrBudget) {
			fn(err.Error())
		}
	})
}

// strike is a time that the wall clock stopped a script.
type strike struct {
	frame   int // from 1, or 0 if there has been none
	message string
}

// keepFirst notes a strike, unless there has been one already.
func (s *strike) keepFirst(frame int, message string) {
	if s.frame == 0 {
		*s = strike{frame: frame, message: message}
	}
}
