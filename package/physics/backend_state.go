package physics

import (
	"fmt"

	pack "github.com/jengine-go/jengine/package"
)

// StatefulBackend is a [Backend] with state that [pack.Keep] cannot reach, such as another library's world.
// Snapshots and saves hold that state as bytes, and the sync test compares them.
//
// The state is read as each frame ends, whether or not a snapshot follows. So what changes between two frames is in no
// snapshot until the next has run, and Step should compare its bodies with the components.
type StatefulBackend interface {
	Backend
	// AppendState appends whatever one step leaves for the next outside the components.
	// Equal states must give equal bytes.
	AppendState(into []byte) []byte
	// SetState puts back what AppendState gave, once the components have been restored. It must not hold on to the bytes,
	// and must check them, as they may come from a file.
	SetState(state []byte) error
}

// keepBackendState declares a copy of a backend's state, and keeps the two alike.
func keepBackendState(h *pack.Host, backend StatefulBackend) {
	state := backend.AppendState(nil)
	pack.Keep(h, "backend", &state)
	pack.FrameEnd.On(h, func(float64) { state = backend.AppendState(state[:0]) })
	pack.Restored.On(h, func(struct{}) {
		if err := backend.SetState(state); err != nil {
			h.Report(fmt.Errorf("restoring the physics backend: %w", err))
		}
	})
}
