package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/replay"
	"github.com/jengine-go/jengine/script"
)

func TestARecordingPlaysUnderItsOwnRulesUnlessItIsRecordedAnew(t *testing.T) {
	t.Parallel()
	old, err := replay.Open("testdata/bug.replay")
	must(t, err)
	for want, how := range map[pack.Rules][]replay.Option{pack.RulesPlatform: nil, pack.RulesNewest: {replay.InputOnly()}} {
		var tape bytes.Buffer
		playing := replay.Play(old, append(how, replay.RecordTo(&tape))...)
		g := enginetest.Start(t, append(options(), jengine.WithSeed(old.Seed), jengine.WithPackages(playing))...)
		must(t, replay.From(g.Host).Run(t.Context(), nil))
		g.Close()
		again, player := open(t, tape.Bytes(), options()...)
		must(t, player.Run(t.Context(), nil))
		if g.Rules() != want || again.Rules() != want {
			t.Errorf("it ran under rules %d and was recorded under %d, want %d", g.Rules(), again.Rules(), want)
		}
	}
}

// lamp is a game with one component, whose type differs from one version of the game to the next.
func lamp[T any](value T) jengine.Option {
	return jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		pack.Register(h, pack.Component[T]{Key: "lamp"})
		h.Spawn(pack.With(value))
		return nil
	}))
}

type shade int

func (s shade) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "shade %d", int(s)), nil }

// fussy cannot be encoded while it is zero.
type fussy struct{ name *string }

func (f fussy) MarshalText() ([]byte, error) { return []byte(*f.name), nil }

type (
	oldBulb struct{ Watts int }
	oldLamp struct {
		Bulbs []oldBulb
		Spare *oldBulb
		Maker fussy
	}
	newBulb struct {
		Watts int
		Tint  pack.Color
	}
	newLamp struct {
		Bulbs   []newBulb
		Spare   *newBulb
		Maker   fussy
		Tint    pack.Color
		Shade   shade
		Corners [4]pack.Color
		Main    newBulb
		Owner   pack.Ref
		Next    *newLamp
	}
)

func TestANewFieldChangesNoHashWhileItIsZero(t *testing.T) {
	t.Parallel()
	maker := fussy{new("Acme")}
	file, _ := record(t, 3, game(nil), lamp(oldLamp{Bulbs: []oldBulb{{40}}, Spare: &oldBulb{60}, Maker: maker}))
	red := pack.RGB(0xff0000)
	for name, change := range map[string]func(*newLamp){
		"nothing": func(*newLamp) {},
		"tint":    func(l *newLamp) { l.Tint = red },
		"shade":   func(l *newLamp) { l.Shade = 1 },
		"corner":  func(l *newLamp) { l.Corners[2] = red },
		"bulb":    func(l *newLamp) { l.Bulbs[0].Tint = red },
		"bulbs":   func(l *newLamp) { l.Bulbs = append(l.Bulbs, newBulb{}) },
		"spare":   func(l *newLamp) { l.Spare.Tint = red },
	} {
		grown := newLamp{Bulbs: []newBulb{{Watts: 40}}, Spare: &newBulb{Watts: 60}, Maker: maker}
		change(&grown)
		_, player := open(t, file, game(nil), lamp(grown))
		err := player.Run(t.Context(), nil)
		if (err == nil) != (name == "nothing") || err != nil && strings.Contains(err.Error(), "rules") {
			t.Errorf("with %s set: %v", name, err)
		}
	}
}

func TestAMismatchUnderOlderRulesSaysHowToRecordAgain(t *testing.T) {
	t.Parallel()
	file, _ := record(t, 3, game(nil), lamp(oldBulb{Watts: 40}), oldRules())
	_, player := open(t, file, game(nil), lamp(oldBulb{Watts: 40}))
	must(t, player.Run(t.Context(), nil))
	_, player = open(t, file, game(nil), lamp(newBulb{Watts: 40})) // those rules count a zero Color
	enginetest.Contains(t, player.Run(t.Context(), nil), `component "lamp"`, "rules have changed", "-replay OLD -record NEW")
}

func TestAMismatchAfterTheBackstopSaysSo(t *testing.T) {
	t.Parallel()
	// A script is stopped in frame 5, unless cause is nil, and that shows in frame 8.
	stoppedBy := func(cause error) jengine.Option {
		return game(func(h *pack.Host, e ecs.Entity) {
			if cause != nil && h.Frame() == 4 {
				h.Report(&script.Error{File: "slow.lua", Line: 3, Message: cause.Error(), Err: cause})
			}
			if cause != nil && h.Frame() == 7 {
				h.AddTag(e, "late")
			}
		})
	}
	for _, c := range []struct {
		recorded, replayed error
		want               string
	}{
		{script.ErrTimeout, nil, "in frame 5 of the recording the wall clock stopped a script"},
		{nil, script.ErrTimeout, "in frame 5 of the replay the wall clock stopped a script"},
		{script.ErrBudget, nil, ""},
		{nil, script.ErrBudget, ""},
	} {
		var tape bytes.Buffer
		g := enginetest.Start(t, stoppedBy(c.recorded), jengine.WithPackages(replay.Record(&tape)))
		g.Frames(10)
		g.Close()
		again, player := open(t, tape.Bytes(), stoppedBy(c.replayed))
		err := player.Run(t.Context(), nil)
		if c.recorded != nil {
			g.WantError("slow.lua:3")
		} else {
			again.WantError("slow.lua:3")
		}
		if m, ok := errors.AsType[*replay.Mismatch](err); !ok || m.Frame != 8 {
			t.Fatalf("got %v, want a mismatch at frame 8", err)
		}
		enginetest.Contains(t, err, c.want)
		if strings.Contains(err.Error(), "slow.lua:3") != (c.want != "") {
			t.Errorf("only the wall clock's stop is a cause: %v", err)
		}
	}
}
