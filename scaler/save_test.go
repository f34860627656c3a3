package scaler

import (
	"encoding/json"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/transform"
)

// pastTheFork returns an engine whose car has just taken a branch.
func pastTheFork(t testing.TB) (*enginetest.Game, ecs.Entity) {
	t.Helper()
	g, s, e := play(t, eventful())
	driveEventfully(t, g.Host, e)
	for s.Status(e).Checkpoints == 0 {
		g.Tick()
	}
	return g, e
}

func TestANewEngineResumesAsTheOriginalDrivesOn(t *testing.T) {
	t.Parallel()
	original := enginetest.Start(t, jengine.WithPackages(New()), jengine.WithSeed(math.MaxUint64))
	d := eventful()
	d.Props = []string{"post"}
	d.Stages[2].Scenery = []Scenery{} // unlike the stage before, which has props scattered
	e := original.Spawn(transform.At(320, 180), d)
	driveEventfully(t, original.Host, e)
	// Each engine resumes from the save of the one before, so nothing that a save loses can come back.
	const gap = 50
	resumed := original
	for range eventfulTicks / gap {
		save := resumed.SaveJSON()
		resumed = enginetest.Start(t, jengine.WithPackages(New()), jengine.WithSeed(1))
		driveEventfully(t, resumed.Host, e)
		must(t, resumed.LoadJSON(save))
		sameBags(t, playTicks(t, resumed, e, gap), playTicks(t, original, e, gap))
		got, want := From(resumed.Host).find(e), From(original.Host).find(e)
		if !reflect.DeepEqual(got.tracks, want.tracks) || !reflect.DeepEqual(got.path, want.path) {
			t.Fatalf("the road differs in frame %d", original.Frame())
		}
	}
	if pixels(resumed) != pixels(original) || From(resumed.Host).find(e).starts != 2 {
		t.Error("the picture differs, or the drive was not started again")
	}
}

func TestASaveKeepsUnreadEventsAndThePictureOfAFork(t *testing.T) {
	t.Parallel()
	original, e := pastTheFork(t)
	resumed := enginetest.Start(t, jengine.WithPackages(New()))
	must(t, resumed.LoadJSON(original.SaveJSON()))
	got, want := From(resumed.Host).Status(e).Events.List(), From(original.Host).Status(e).Events.List()
	if len(got) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("the events are %v, want %v", got, want)
	}
	resumed.Tick()
	original.Tick()
	must(t, resumed.SetField(e, "cd_drive", "z_base", -30.0)) // which must not be taken for a change of course
	near(t, "the distance", From(resumed.Host).Status(e).Distance, From(original.Host).Status(e).Distance, 0)
	if pixels(resumed) != pixels(original) {
		t.Error("the picture differs")
	}
}

func TestASaveOutlivesAChangeToItsTable(t *testing.T) {
	t.Parallel()
	start := func(table string) *enginetest.Game {
		return enginetest.Start(t, jengine.WithPackages(New()), enginetest.Assets(map[string]string{"stages.json": table}))
	}
	const bay = `{"id": "bay", "seconds": 90, "recipe": "s:500"}`
	original := start(`[` + bay + `]`)
	e := original.Spawn(transform.At(320, 180), Drive{Tables: Tables{Stages: "stages"}}, Autopilot{})
	must(t, From(original.Host).Start(e))
	playTicks(t, original, e, 400)
	save := original.SaveJSON()

	grown := start(`[{"id": "new", "seconds": 9, "recipe": "s:9"}, ` + bay + `]`)
	must(t, grown.LoadJSON(save))
	sameBags(t, playTicks(t, grown, e, 60), playTicks(t, original, e, 60))
	enginetest.Contains(t, start(`[`+strings.Replace(bay, "bay", "bays", 1)+`]`).LoadJSON(save), `run.stage: unknown stage "bay"`)
	enginetest.Contains(t, start(`[`+strings.Replace(bay, "500", "5", 1)+`]`).LoadJSON(save), "run.z: it is")
}

func TestADamagedSaveIsRefused(t *testing.T) {
	t.Parallel()
	g, e := pastTheFork(t)
	good := g.SaveJSON()
	g.Tick()
	status := From(g.Host).Status(e)
	distance := status.Distance
	for _, c := range []struct{ pattern, damage, want string }{
		{`"version":1`, `"version":2,"more":1`, "version 2"},
		{`"entity":\d+,"events"`, `"entity":99,"events"`, "99"},
		{`"seed":"\d+"`, `"seed":"x"`, "seed: want"},
		{`"dice":"(\w+)","elapsed"`, `"dice":"00$1","elapsed"`, "run.dice: want"},
		{`"phase":"\w+"`, `"phase":""`, "phase"},
		{`"gear":\d`, `"gear":7`, "the gear is 7"},
		{`"lane":-?\d`, `"lane":2`, "run.traffic.0.lane"},
	} {
		damaged := regexp.MustCompile(c.pattern).ReplaceAllString(good, c.damage)
		enginetest.Contains(t, g.LoadJSON(damaged), Name, c.want)
		if From(g.Host).Status(e) != status || status.Distance != distance {
			t.Fatalf("%s changed the running game", c.damage)
		}
	}
}

func TestNoNumberInASavedRunCrashesTheGame(t *testing.T) {
	t.Parallel()
	g, e := pastTheFork(t)
	d := From(g.Host).find(e)
	d.traffic = d.traffic[:1]
	saved, err := d.toSaved()
	must(t, err)
	good, err := json.Marshal(saved)
	must(t, err)
	for _, number := range regexp.MustCompile(`:-?\d[\d.e-]*`).FindAllIndex(good, -1) {
		for damage := range strings.FieldsSeq(":-1e300 :-999 :0 :999 :1000000000000000 :1e300") {
			var damaged savedRun
			if json.Unmarshal([]byte(string(good[:number[0]])+damage+string(good[number[1]:])), &damaged) != nil {
				continue
			}
			if r, err := d.restoreRun(&damaged); err == nil {
				d.run = r
				g.Frames(1) // which fails the test if it reports a panic
			}
		}
	}
}

// Released recordings depend on the traffic that a seed gives.
func TestTrafficFollowsFromTheEnginesSeed(t *testing.T) {
	t.Parallel()
	g, s, e := play(t, forked(0))
	must(t, s.Start(e))
	if got, want := s.find(e).dice.Uint64(), g.NewRand(Name+"1").Uint64(); got != want {
		t.Errorf("the first number is %d, want %d", got, want)
	}
}
