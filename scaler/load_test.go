package scaler

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

// The sample has every field of version 1. It stands for users' tables, so it is never edited.
func TestAVersion1TableStillDrives(t *testing.T) {
	t.Parallel()
	d := Drive{Tables: Tables{Stages: "version1"}, Route: true, Props: []string{"palm", "gate", "goal", "sign"}}
	r := startedFrom(t, os.DirFS("testdata"), d)
	for _, v := range []reflect.Value{reflect.ValueOf(*r.here.Stage), reflect.ValueOf(r.here.Scenery[0])} {
		for field, value := range v.Fields() {
			if value.IsZero() {
				t.Errorf("%s was not read", field.Name)
			}
		}
	}
	if r.here.length != 1250 || r.here.SkyLow != (pack.Color{R: 1, G: 0.75, B: 0.5, A: 1}) {
		t.Errorf("the first stage is %d long, under a sky of %v", r.here.length, r.here.SkyLow)
	}
	if bare, scattered := r.tracks[1].segments[0].props, r.tracks[2].segments[0].props; len(bare) != 0 || len(scattered) != 2 {
		t.Errorf("an empty list of rules plants %v, and none plants %v", bare, scattered)
	}
	if r.fly(Autopilot{"R"}, nil); r.phase != Finished || r.here.ID != "pines" {
		t.Errorf("it is %s in %s", r.phase, r.here.ID)
	}
}

func TestATableOfALaterVersionIsRefused(t *testing.T) {
	t.Parallel()
	enginetest.Contains(t, checkTable(`{"version": 2, "rows": [{"id": "bay", "seconds": 9, "recipe": "s:9"}]}`, Drive{}), "data/stages.json:1:", "version 2")
}

func TestIDsMayBeNumbers(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"s.json": {Data: []byte(`[{"id": 1, "seconds": 9, "recipe": "s:9", "left": "2"}, {"id": 2, "seconds": 9, "recipe": "s:9"}]`)}}
	r := startedFrom(t, files, Drive{Tables: Tables{Stages: "s"}, Route: true})
	if r.fly(Autopilot{}, nil); r.phase != Finished || r.here.ID != "2" {
		t.Errorf("it is %s in %q", r.phase, r.here.ID)
	}
}

func TestLimitsAreMetBeforeTheWorkThatTheyBound(t *testing.T) {
	t.Parallel()
	rows := make([]string, maxStages+1)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"id": "s%d", "trafix": 1}`, i)
	}
	enginetest.Contains(t, checkTable("["+strings.Join(rows, ",")+"]", Drive{}), "has 257 stages")

	d := Drive{Stages: []Stage{{ID: "a", Seconds: 1e5, Recipe: "s:200000"}, {ID: "b", Seconds: 9, Recipe: "s:1"}, {ID: "c", Seconds: 9, Recipe: "unread"}}}
	if err := Check(nil, d); err == nil || err.Error() != `stage "b": it takes the table past 200000 segments` {
		t.Errorf("a table that is too long gives %v", err)
	}

	d = road("s:9")
	d.Props = make([]string, 1001)
	enginetest.Contains(t, Check(nil, d), "props: it has 1001 arts, and may have 1000")
	d.Props, d.Cars = nil, d.Props
	enginetest.Contains(t, Check(nil, d), "cars: it has 1001 arts")
	enginetest.Contains(t, Check(nil, Drive{Tables: Tables{Stages: "data/stages"}}), "data/stages.json")
}

func TestTheCarMustBeInTheCamerasView(t *testing.T) {
	t.Parallel()
	tuning := DefaultTuning()
	tuning.SegmentLength = 1
	enginetest.Contains(t, Check(nil, road("s:9"), WithTuning(tuning)), "tuning", "839 segments behind the car")
}
