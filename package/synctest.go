package pack

import (
	"fmt"
	"io"
	"log/slog"
)

// StartSyncTest checks from now on that the game can be rewound. Each frame is run, rewound, and run again with the same
// input and no drawing. At the first difference between the two, a [*Desync] is reported and the game quits.
// The usual cause is a variable that was not given to [Keep]; others are the wall clock and the order of a Go map.
//
// A frame that cannot be captured, because a script is in a wait say, runs unchecked. The first is logged. See also [Sharing].
func (h *Host) StartSyncTest() { h.syncTest.start() }

// SyncTested returns how many frames the sync test has checked.
func (h *Host) SyncTested() int { return h.syncTest.checkedFrames() }

// Rerun calls fn with [Host.Rerunning] true. In it, restore a snapshot and run frames again with better input, as rollback does.
// Such frames get nothing from [Host.Outside], and are not followed by [BetweenFrames]. Since they may come out differently,
// their errors and what their scripts print are passed on, and the restore takes back a [Host.Quit].
func (h *Host) Rerun(fn func()) {
	defer h.syncTest.setCorrecting(h.syncTest.isCorrecting())
	h.syncTest.setCorrecting(true)
	fn()
}

// Rerunning reports whether a frame that has already been run is being rewound or run again. Nothing may then leave the
// engine a second time: no sound, save or message. Game state must not depend on the answer.
// Scripts' print, [Host.Report] and [Host.Outside] take care of themselves.
func (h *Host) Rerunning() bool { return h.syncTest.isRerunning() }

// Desync is the error for a frame that came out differently when it was rewound and run again.
type Desync struct {
	// Frame counts from 1, as the flag -frames does.
	Frame int
	// Where names the first thing that differs: an entity's component and field, a kept variable, or a script's variable.
	Where string
	// First and Second are its value after each run. They are empty for a script's variable.
	First, Second string
}

func (d *Desync) Error() string {
	text := fmt.Sprintf("sync test: frame %d differs when it is rewound and run again, in %s", d.Frame, d.Where)
	if d.First != d.Second {
		text += fmt.Sprintf(": first %s, then %s", d.First, d.Second)
	}
	return text + " (most often, a Go variable that feeds this has not been given to pack.Keep)"
}

// syncTest holds the state of the sync test, and what came from outside in a frame's first run.
type syncTest struct {
	logger *slog.Logger

	on, rerunning bool
	correcting    bool // Host.Rerun is running
	checked       int
	warned        bool

	before, after Snapshot              // the frame, and its first run
	arrivals      map[string][][][]byte // by channel, what each call of Outside gave; nil outside a checked frame
}

func (t *syncTest) start()                { t.on = true }
func (t *syncTest) isOn() bool            { return t.on }
func (t *syncTest) isChecking() bool      { return t.arrivals != nil }
func (t *syncTest) isRerunning() bool     { return t.rerunning || t.correcting }
func (t *syncTest) isRepeating() bool     { return t.rerunning } // with the same input, so the frame has nothing new to say
func (t *syncTest) isCorrecting() bool    { return t.correcting }
func (t *syncTest) setCorrecting(on bool) { t.correcting = on }
func (t *syncTest) checkedFrames() int    { return t.checked }

// passOutside fetches in a frame's first run, and gives the same again in its second.
func (t *syncTest) passOutside(channel string, fetch func() [][]byte) [][]byte {
	if !t.isRerunning() {
		items := fetch()
		if t.arrivals != nil {
			t.arrivals[channel] = append(t.arrivals[channel], cloneItems(items))
		}
		return items
	}
	calls := t.arrivals[channel]
	if len(calls) == 0 {
		return nil
	}
	t.arrivals[channel] = calls[1:]
	return calls[0]
}

func cloneItems(items [][]byte) (copies [][]byte) {
	for _, item := range items {
		copies = append(copies, append([]byte{}, item...))
	}
	return copies
}

func (t *syncTest) warnUnchecked(frame int, err error) {
	if !t.warned {
		t.warned = true
		t.logger.Warn(fmt.Sprintf("sync test: frame %d is not checked, nor any other that cannot be captured: %v", frame, err))
	}
}

// runFrameTwice is a frame under the sync test. The game goes on from the second run.
func (h *Host) runFrameTwice(dt float64, drawn bool) {
	if err := h.syncTest.check(h, dt, drawn); err != nil {
		h.Report(err)
		h.Quit()
	}
}

func (t *syncTest) check(h *Host, dt float64, drawn bool) error {
	frame := h.FramesRun() + 1
	h.loads.applyFinished() // a load is applied only once, so that must come before the snapshot
	if err := h.Snapshot(&t.before); err != nil {
		if h.sharing() != nil {
			return fmt.Errorf("sync test: frame %d could not be rewound online: %w", frame, err)
		}
		t.warnUnchecked(frame, err)
		h.inFrame(func() { h.frame(dt, drawn) })
		return nil
	}
	t.arrivals = map[string][][][]byte{}
	defer func() { t.arrivals = nil }()
	h.inFrame(func() { h.frame(dt, drawn) })
	if h.closed {
		return nil
	}
	first := h.digest(true)
	afterErr := h.Snapshot(&t.after)
	var isolationErr error
	if sharing := h.sharing(); sharing != nil {
		isolationErr = t.checkIsolated(h, sharing, dt)
	}
	t.runAgain(h, dt)
	if h.closed {
		return nil
	}
	t.checked++

	var afterFirst *Snapshot // without it, a difference is named less closely
	if afterErr == nil {
		afterFirst = &t.after
	}
	if desync := h.findDesync(first, true, afterFirst); desync != nil { // which would also explain an isolationErr
		desync.Frame = frame
		return desync
	}
	if drawn {
		h.Draw() // the second run has begun a new picture
	}
	return isolationErr
}

// runAgain rewinds the frame that is being checked, and runs it with no drawing.
func (t *syncTest) runAgain(h *Host, dt float64) {
	if h.closed {
		return
	}
	t.rerunning = true
	err := h.Restore(&t.before)
	if err == nil {
		h.inFrame(func() { h.frame(dt, false) })
	}
	t.rerunning = false
	h.Report(err)
}

// quietOnRerun is scripts' output, which drops what a frame prints for the second time.
type quietOnRerun struct {
	to       io.Writer
	syncTest *syncTest
}

func (q quietOnRerun) Write(text []byte) (int, error) {
	if q.syncTest.isRepeating() {
		return len(text), nil
	}
	return q.to.Write(text)
}
