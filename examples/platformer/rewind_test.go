package main

import (
	"bytes"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/replay"
)

// rewind holds the button for some frames.
func (p *player) rewind(frames int) {
	p.hold("r", true)
	p.Frames(frames)
	p.hold("r", false)
}

// The parts run side by side, as the sync test is slow. Each starts at the title, and ends in the scene that follows it.
func TestTheWholeGamePassesTheSyncTest(t *testing.T) {
	t.Parallel()
	for _, part := range []struct {
		name      string
		course    int
		play      func(*player)
		nextScene string
	}{
		{"meadow", 0, (*player).meadow, "ridge"},
		{"ridge", 1, (*player).ridge, "lake"},
		{"lake", 2, (*player).lake, "downs"},
		{"downs", 3, (*player).downs, "title"},
		{"losing", 1, (*player).loseTwice, "title"},
	} {
		t.Run(part.name, func(t *testing.T) {
			t.Parallel()
			p := &player{&enginetest.Game{Host: jengine.SyncTest(t, 2, options()...).Host()}, keyboard(), t}
			for range part.course {
				p.tap(p.down)
			}
			p.tap(p.jump)
			part.play(p)
			p.tap(p.jump)
			if p.Scene() != part.nextScene || p.SyncTested() < p.FramesRun()-1 {
				t.Errorf("the game ended in %q, with %d of %d frames checked", p.Scene(), p.SyncTested(), p.FramesRun())
			}
		})
	}
}

// loseTwice runs out of hearts, rewinds, pauses, runs out again, and selects the way back to the title.
func (p *player) loseTwice() {
	p.finish("Out of hearts")
	p.rewind(100)
	p.tap(p.pause, p.pause)
	p.finish("Out of hearts")
	p.tap(p.down)
}

func TestRewindingPutsBackTheHeroTheCoinAndTheTimer(t *testing.T) {
	p := start(t, keyboard())
	p.tap(p.jump)
	p.Frames(27)
	then, frame := p.at(), p.Frame()
	p.hop(10, 10)
	if !p.shows("1/37") || !p.shows("Hold R to rewind") {
		t.Fatal("the screen lacks the coin or the hint")
	}
	p.rewind(p.Frame() - frame)
	if p.at() != then || p.Frame() != frame || !p.shows("0/37") || !p.shows("0:00.4") && !p.shows("0:00.5") {
		t.Fatalf("in frame %d the hero is at %v, want frame %d and %v", p.Frame(), p.at(), frame, then)
	}
	p.meadow()
}

func TestRewindingStopsAtTheOldestFrameRemembered(t *testing.T) {
	p := start(t, keyboard())
	p.tap(p.jump)
	p.rewind(20)
	if p.Scene() != "meadow" {
		t.Fatalf("rewinding left the level for %q", p.Scene())
	}
	p.Frames(rewindFrames + 50)
	frame := p.Frame()
	p.rewind(rewindFrames + 20)
	if back := frame - p.Frame(); back != rewindFrames-1 {
		t.Errorf("it went back %d frames", back)
	}
}

func TestARunWithRewindsIsRecordedAndReplayed(t *testing.T) {
	var file bytes.Buffer
	p := start(t, keyboard(), jengine.WithPackages(replay.Record(&file)))
	p.tap(p.jump)
	p.hop(10, 10)
	p.rewind(40)
	p.hop(12, 15)
	p.rewind(15)
	p.Frames(30)
	end, frames := p.at(), p.FramesRun()
	p.Close()

	recording, err := replay.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	again := enginetest.Start(t, append(options(), jengine.WithSeed(recording.Seed), jengine.WithPackages(replay.Play(recording)))...)
	tape := replay.From(again.Host)
	for more := true; more; {
		more = tape.Step()
	}
	if err := tape.Err(); err != nil {
		t.Fatal(err)
	}
	p = &player{again, keyboard(), t}
	if p.at() != end || p.FramesRun() != frames {
		t.Errorf("the replay ends at %v after %d frames, want %v and %d", p.at(), p.FramesRun(), end, frames)
	}
}
