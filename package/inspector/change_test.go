package inspector

import (
	"net/http"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// tape stands for a replay, or for a recording.
type tape struct{ replaying bool }

func (t tape) Replaying() bool                     { return t.replaying }
func (tape) Pass(string, func() [][]byte) [][]byte { return nil }

func TestAReplayCanBeLookedAtAndNotChanged(t *testing.T) {
	t.Parallel()
	b := start(t)
	pack.Provide[pack.Tape](b.Host, tape{replaying: true})
	for _, request := range []string{
		`set {"entity": CAR, "component": "motor", "field": "speed", "value": 5}`,
		`set {"entity": CAR, "bag": "Gauge", "field": "fuel", "value": 5}`,
		`add {"entity": CAR, "component": "circle"}`,
		`action {"menu": "Motor", "label": "Stop", "selected": CAR}`,
		`call {"name": "entity_destroy", "args": [CAR]}`,
		`call {"name": "Game.pause", "args": [true]}`,
		`step {}`,
		`scrub {"ago": 1}`,
	} {
		name, body, _ := strings.Cut(request, " ")
		b.want(name, body, http.StatusBadRequest, "a replay cannot be changed")
	}
	b.want("call", `{"name": "entity_name", "args": [CAR]}`, http.StatusOK, "Car")
	b.want("definition", `{"entity": CAR}`, http.StatusOK, "motor")
	if speed := ecs.Get[motor](b.World(), b.car).Speed; speed != 10 || b.Paused() {
		t.Errorf("the speed is %v, and paused is %v", speed, b.Paused())
	}

	b = startWithLua(t)
	pack.Provide[pack.Tape](b.Host, tape{replaying: true})
	if view := b.evaluate("print(1)"); !strings.Contains(view.Error, "replay") || b.Output.Len() > 0 {
		t.Errorf("a line gave %+v, and printed %q", view, &b.Output)
	}
}

func TestChangesDuringARecordingAreWarnedOfOnce(t *testing.T) {
	t.Parallel()
	b := startWithLua(t)
	warnings := func() (count int) {
		for _, record := range b.RecentLog() {
			count += strings.Count(record.Message, "the recording holds")
		}
		return count
	}
	b.want("step", `{}`, http.StatusOK, "")
	b.evaluate("1")
	pack.Provide[pack.Tape](b.Host, tape{})
	b.want("call", `{"name": "game_time"}`, http.StatusOK, "")
	if warnings() != 0 {
		t.Errorf("%d warnings before any change in a recording", warnings())
	}
	if view := b.evaluate("1"); view.Value != "1" || len(view.Logged) != 1 || !strings.Contains(view.Logged[0], "will not replay") {
		t.Errorf("the first line gave %+v", view)
	}
	b.evaluate("2")
	b.want("step", `{}`, http.StatusOK, "")
	b.want("call", `{"name": "game_pause", "args": [false]}`, http.StatusOK, "")
	if warnings() != 2 {
		t.Errorf("%d warnings, and not one for the console and one for the rest", warnings())
	}
}
