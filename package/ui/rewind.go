package ui

// present is the grips as they really are, which no snapshot rewinds. A restore takes the widgets back, but not the player's
// fingers: one that holds a "Rewind" button must go on holding it, and one that has since lifted must not click again.
type present struct {
	grips      []grip // as the last frame left them
	restored   bool   // since the last frame
	catchingUp bool   // in this frame, and in any rerun of it
	missed     []grip // what this frame starts with, if it is catching up
}

func (s *System) noteRestore(struct{}) {
	if !s.host.Rerunning() {
		s.present.restored = true
	}
}

// catchUpGrips puts the real grips in place of those that a restore has brought back.
func (s *System) catchUpGrips() {
	p := &s.present
	if !s.host.Rerunning() {
		p.catchingUp, p.restored = p.restored, false
		p.missed = append(p.missed[:0], p.grips...)
	}
	if !p.catchingUp {
		return
	}
	s.grips = append(s.grips[:0], p.missed...)
	for i := range s.grips {
		if g := &s.grips[i]; g.doing != slidingOn { // what it was pressing or carrying may not have begun yet
			g.doing, g.touched = min(g.doing, blocked), 0
		}
	}
}

func (s *System) notePresentGrips(float64) {
	if !s.host.Rerunning() {
		s.present.grips = append(s.present.grips[:0], s.grips...)
	}
}
