package enginetest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
)

// Story is a game that plays by itself, for checking that all its state is declared.
type Story struct {
	Scene   func(h *pack.Host) error
	Options []jengine.Option
	Frames  int
	// Observe, which may be nil, describes what no registered component shows.
	Observe func(h *pack.Host) string
}

func (s Story) options() []jengine.Option {
	return append([]jengine.Option{jengine.WithScene("story", s.Scene)}, s.Options...)
}

// describe lists every entity's registered components, and then what Observe adds.
func (s Story) describe(t *testing.T, h *pack.Host) []string {
	var lines []string
	for _, e := range h.World().Entities() {
		for _, key := range h.ComponentsOf(e) {
			data, err := h.Field(e, key, "")
			if err != nil {
				t.Fatal(err)
			}
			lines = append(lines, fmt.Sprintf("%s %s: %v", h.Describe(e), key, data))
		}
	}
	if s.Observe != nil {
		lines = append(lines, strings.Split(s.Observe(h), "\n")...)
	}
	return append(lines, "the end")
}

// play runs the story in drawn frames. It calls after at the end of each, and returns how the game then was.
func (s Story) play(t *testing.T, g *Game, after func(frame int)) (frames [][]string) {
	for frame := range s.Frames {
		g.Frames(1)
		after(frame)
		frames = append(frames, s.describe(t, g.Host))
	}
	return frames
}

// playOn runs ticks that draw nothing from the end of a frame, and compares each with the same frame of the first run.
func (s Story) playOn(t *testing.T, g *Game, from, ticks int, firstRun [][]string) {
	t.Helper()
	for frame := from; frame <= min(from+ticks, s.Frames-1); frame++ {
		if frame > from {
			g.Tick()
		}
		for i, got := range s.describe(t, g.Host) {
			if want := firstRun[frame][i]; got != want {
				t.Fatalf("from frame %d on, frame %d has\n%s\nwhere the first run had\n%s", from+1, frame+1, got, want)
			}
		}
	}
}

// CheckSync plays the story under the sync test, which must check its frames and change nothing.
func (s Story) CheckSync(t *testing.T) {
	t.Helper()
	plain := s.play(t, Start(t, s.options()...), func(int) {})
	synced := Start(t, s.options()...)
	synced.StartSyncTest()
	synced.Frames(1)
	s.playOn(t, synced, 0, s.Frames/2, plain)
	synced.Frames(s.Frames - synced.Frame())
	s.playOn(t, synced, s.Frames-1, 0, plain)
	if synced.SyncTested() < s.Frames-1 { // the first frame ends the loading, which is not run twice
		t.Errorf("%d of %d frames were checked", synced.SyncTested(), s.Frames)
	}
}

// CheckRewinds plays the story, goes back to its start and plays it all again. Then it jumps to and fro, and plays
// a little from each place.
func (s Story) CheckRewinds(t *testing.T) {
	t.Helper()
	g := Start(t, s.options()...)
	snapshots := make([]pack.Snapshot, s.Frames)
	firstRun := s.play(t, g, func(frame int) {
		if err := g.Snapshot(&snapshots[frame]); err != nil {
			t.Fatal(err)
		}
	})
	replay := func(from, ticks int) {
		t.Helper()
		if err := g.Restore(&snapshots[from]); err != nil {
			t.Fatal(err)
		}
		s.playOn(t, g, from, ticks, firstRun)
	}
	replay(0, s.Frames)
	for frame := range s.Frames / 2 {
		replay(s.Frames-1-frame, 3)
		replay(frame, 3)
	}
}

// CheckResumes saves the story every few frames, as JSON. Each save is loaded in a new engine, which must play on to
// the end as the first did.
func (s Story) CheckResumes(t *testing.T) {
	t.Helper()
	const framesBetweenSaves = 7
	g := Start(t, s.options()...)
	var files []string
	firstRun := s.play(t, g, func(frame int) {
		if frame%framesBetweenSaves == 0 {
			files = append(files, g.SaveJSON())
		}
	})
	for i, file := range files {
		resumed := Start(t, s.options()...)
		resumed.Frames(i % 2 * 5) // every other one replaces a game that is under way
		if err := resumed.LoadJSON(file); err != nil {
			t.Fatal(err)
		}
		s.playOn(t, resumed, i*framesBetweenSaves, s.Frames, firstRun)
	}
}
