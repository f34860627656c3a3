package main

import (
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

func words(g *enginetest.Game, name string) string {
	return ecs.Get[hud.Text](g.World(), g.Find(name)).Text
}

func x(g *enginetest.Game, name string) float64 {
	return transform.From(g.Host).Of(g.Find(name)).Position.X
}

// chase returns the input of a player who keeps the paddle under the ball, a little off centre.
func chase(g *enginetest.Game) []input.Event {
	gap := x(g, "Ball") - x(g, "Paddle") + float64(g.Frame()/97%5-2)*9
	return []input.Event{
		{Button: input.StickLeft, ID: 1, Value: -gap / 7},
		{Button: input.StickRight, ID: 1, Value: gap / 7},
		{Button: input.Space, Value: float64(g.Frame() / 30 % 2)},
	}
}

// snapshot is every component and bag of every entity, but for the script's path.
func snapshot(g *enginetest.Game) map[ecs.Entity][]any {
	all := map[ecs.Entity][]any{}
	for _, e := range g.World().Entities() {
		for _, c := range g.Components() {
			if c.Key != "script" {
				all[e] = append(all[e], g.Call("Entity.get", e, c.Key))
			}
		}
		for _, bag := range g.BagsOf(e) {
			all[e] = append(all[e], g.Call("Entity.get_custom", e, bag))
		}
	}
	return all
}

func TestLuaAndJavaScriptPlayAlike(t *testing.T) {
	t.Parallel()
	inLua, inJS := enginetest.Start(t, options("lua")...), enginetest.Start(t, options("js")...)
	var events []input.Event
	for frame := range 3000 {
		if frame == 1000 || frame == 1050 {
			events = append(events, input.Event{Button: "p", Value: 1}, input.Event{Button: "p"})
		}
		for _, g := range []*enginetest.Game{inLua, inJS} {
			input.From(g.Host).Inject(events...)
			g.Frames(1)
		}
		events = chase(inLua)
	}
	if left := len(inLua.Tagged("brick")); left > 60 || words(inLua, "Score") == "0" {
		t.Fatalf("hardly any game was played: %d bricks are left", left)
	}
	if !reflect.DeepEqual(snapshot(inLua), snapshot(inJS)) {
		t.Fatalf("the states differ; the scores are %s and %s", words(inLua, "Score"), words(inJS, "Score"))
	}
}

func TestThreeLostBallsEndTheGame(t *testing.T) {
	t.Parallel()
	for _, lang := range []string{"lua", "js"} {
		g := enginetest.Start(t, options(lang)...)
		in := input.From(g.Host)
		g.Frames(1)
		if words(g, "Banner") != "BREAKOUT" {
			t.Fatalf("%s: it starts with %q", lang, words(g, "Banner"))
		}
		in.Press(input.Left)
		for words(g, "Banner") != "GAME OVER" && g.Frame() < 3000 {
			in.Tap(input.Space)
			g.Frames(1)
		}
		if words(g, "Banner") != "GAME OVER" || words(g, "Lives") != "" {
			t.Fatalf("%s: the game did not end", lang)
		}
		in.Tap(input.Space)
		g.Frames(1)
		if words(g, "Lives") != "♥♥♥" || words(g, "Score") != "0" || words(g, "Best") == "0" || len(g.Tagged("brick")) != 72 {
			t.Fatalf("%s: a new game did not start afresh with the best score kept", lang)
		}
	}
}

func TestPlayPassesTheSyncTest(t *testing.T) {
	t.Parallel()
	const frames = 160
	for _, lang := range []string{"lua", "js"} {
		t.Run(lang, func(t *testing.T) {
			g := enginetest.Start(t, options(lang)...)
			in := input.From(g.Host)
			g.Frames(1)
			g.StartSyncTest()
			for frame := range frames {
				if frame == 60 || frame == 65 {
					in.Tap("p") // which pauses, and then goes on
				}
				g.Frames(1)
				in.Inject(chase(g)...)
			}
			if g.SyncTested() != frames || words(g, "Score") == "0" {
				t.Errorf("%d of %d frames were checked, and the score is %s:\n%s", g.SyncTested(), frames, words(g, "Score"), &g.Logged)
			}
		})
	}
}
