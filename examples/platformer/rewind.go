package main

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// rewindFrames is how far back the player can go: five seconds, at 60 frames a second.
const rewindFrames = 300

// history is a ring of snapshots of the latest frames. It is not kept state, or a restore would rewind it too.
type history struct {
	snapshots [rewindFrames]pack.Snapshot
	oldest    int // an index in snapshots
	count     int
}

func (hist *history) newest() *pack.Snapshot {
	return &hist.snapshots[(hist.oldest+hist.count-1)%rewindFrames]
}

// remember adds the game as it is now, in place of the oldest snapshot if the ring is full.
func (hist *history) remember(h *pack.Host) error {
	if hist.count == rewindFrames {
		hist.oldest = (hist.oldest + 1) % rewindFrames
	} else {
		hist.count++
	}
	return h.Snapshot(hist.newest())
}

// stepBack puts the game back by a frame, or leaves it at the oldest that is remembered.
func (hist *history) stepBack(h *pack.Host) error {
	if hist.count > 1 {
		hist.count--
	}
	return h.Restore(hist.newest())
}

// allowRewinding runs the level backward while the player holds the button, even after the last heart has gone.
func (l *level) allowRewinding() {
	past := &history{}
	l.rewindable = true
	l.spawnKeyHint(6, -3, render.BottomLeft, "Hold R to rewind")

	l.System("rewind", pack.PhasePreUpdate, 0, func(float64) {
		if l.asksToRewind() && past.count > 0 {
			l.showRewinding()
		}
	})
	pack.BetweenFrames.On(l.Host, func(struct{}) {
		if l.rewinding {
			l.Report(past.stepBack(l.Host))
		} else if !l.Paused() {
			l.Report(past.remember(l.Host))
		}
	})
}

// asksToRewind reports whether the player holds the button at a time when it works.
func (l *level) asksToRewind() bool {
	return l.rewindable && l.input.Down("rewind") && !l.Paused() && !l.won
}

// showRewinding makes this frame a still picture of the past. The restore that follows it undoes all of this.
func (l *level) showRewinding() {
	l.rewinding = true
	l.SetPaused(true)
	l.Spawn(transform.At(0, 0).WithZ(-1), hud.Panel{Size: l.Size(), Color: pack.RGB(0x2b3d73).Fade(0.3), Anchor: render.Center})
	// The label is over the panel that hides the level as it starts.
	l.Spawn(transform.At(0, 6).WithZ(101), hud.Text{Text: "← Rewinding", Size: 20, Color: gold(), Shadow: ink(), Anchor: render.Top})
}
