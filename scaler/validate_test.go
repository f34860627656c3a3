package scaler

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func checkTable(table string, d Drive) error {
	d.Tables.Stages = "data/stages"
	return Check(fstest.MapFS{"data/stages.json": {Data: []byte(table)}}, d)
}

func TestPar(t *testing.T) {
	t.Parallel()
	const corner = 1 / 1.8 // the top speed on a curve of 6
	// Top speed comes after 5 s and 150 segments. Slowing for the corner costs (1−v)²/2, and speeding up five times that.
	for recipe, want := range map[Recipe]float64{
		"s:150":               5,
		"s:750":               15,
		"s:150 c:3:600":       15,
		"s:450 c:6:100 s:300": 10 + 100/(60*corner) + 5 + 6*(1-corner)*(1-corner)/2,
	} {
		got, err := Par(recipe)
		must(t, err)
		near(t, string(recipe), got, want, 0.01)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	row := func(fields string) string { return `[{"id": "bay", "seconds": 99, ` + fields + `}]` }
	for name, c := range map[string]struct {
		table string
		drive Drive
		want  []string
	}{
		"the clock":      {`[{"id": "bay", "seconds": 14, "recipe": "s:750"}]`, Drive{}, []string{"data/stages.json:1:", `"bay"`, "par is 15.0 s, the clock 14"}},
		"a near miss":    {`[{"id": "bay", "seconds": 14.99, "recipe": "s:750"}]`, Drive{}, []string{"par is 15.00 s, the clock 14.99"}},
		"no clock":       {`[{"id": "bay", "recipe": "s:750"}]`, Drive{}, []string{`"bay"`, "seconds"}},
		"a crest":        {row(`"recipe": "s:100 h:40:50 s:100"`), Drive{}, []string{`"bay"`, `piece 2, "h:40:50"`, "crest", "20 must be in sight"}},
		"a piece":        {row(`"recipe": ["s:100", "loop:3"]`), Drive{}, []string{`"bay"`, `piece 2, "loop:3"`, "unknown piece"}},
		"a piece's form": {row(`"recipe": "s:100,c:3"`), Drive{}, []string{`"c:3"`, "c:CURVE:N"}},
		"a number":       {row(`"recipe": "c:NaN:3"`), Drive{}, []string{"CURVE is NaN"}},
		"a length":       {row(`"recipe": "s:0"`), Drive{}, []string{"N is 0"}},
		"a long road":    {row(`"recipe": "s:200000;s:1"`), Drive{}, []string{"past 200000 segments"}},
		"no recipe":      {row(`"name": "Bay"`), Drive{}, []string{"recipe", "no pieces"}},
		"a branch":       {row(`"recipe": "s:9", "right": "bey"`), Drive{Route: true}, []string{`right: unknown stage "bey"; did you mean "bay"?`}},
		"an art":         {row(`"recipe": "s:9", "scenery": [{"art": "plam"}]`), Drive{Props: []string{"palm"}}, []string{`scenery.0.art: unknown art "plam"`, `"palm"`}},
		"a gate":         {row(`"recipe": "s:9", "fork_sign": "sign"`), Drive{Props: []string{"palm"}}, []string{`fork_sign: unknown art "sign"`}},
		"a rule":         {row(`"recipe": "s:9", "scenery": [{"art": "palm", "every": -1}]`), Drive{}, []string{"scenery.0.every: it is -1"}},
		"a field":        {row(`"recipe": "s:9", "trafix": 2`), Drive{}, []string{`did you mean "traffic"?`}},
		"which":          {row(`"recipe": "s:9"`), Drive{Which: 1}, []string{"which: it is 1, and must be from 0 to 0"}},
		"the sheet":      {row(`"recipe": "s:9"`), Drive{Sheet: "cars.png"}, []string{"sheet", "cars.png"}},
		"an aspect":      {row(`"recipe": "s:9"`), Drive{Cars: []string{"van"}, CarAspects: []float64{-1}}, []string{`the aspect of "van" is -1`}},
		"no stages":      {`[]`, Drive{}, []string{"data/stages has 0 stages"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			enginetest.Contains(t, checkTable(c.table, c.drive), c.want...)
		})
	}
	must(t, checkTable(row(`"recipe": "s:200 c:3:150 h:30:200 ch:-4:-30:200 t:120 tc:2:80 s:100", "grass": [0, 0.5, 0]`), Drive{}))
	enginetest.Contains(t, Check(nil, road("s:9"), WithTuning(Tuning{})), "tuning: SegmentLength is 0")
}

func TestARouteIsCheckedForEachWayIntoAStage(t *testing.T) {
	t.Parallel()
	// The fork's tail adds to a bend the same way, and takes from one the other way.
	route := func(left, right string) Drive {
		return Drive{Route: true, Stages: []Stage{
			{ID: "bay", Seconds: 13, Recipe: "s:300", Left: left, Right: right},
			{ID: "hook", Seconds: 3.5, Recipe: "c:6:120"},
			{ID: "flat", Seconds: 2, Recipe: "s:120"},
		}}
	}
	must(t, Check(nil, route("hook", "flat")))
	enginetest.Contains(t, Check(nil, route("flat", "hook")), `stage "hook"`, "left over from bay", "entered by the right branch")
}

func TestARouteIsCheckedForEachWayOutOfAStage(t *testing.T) {
	t.Parallel()
	d := Drive{Route: true, Stages: []Stage{
		{ID: "bay", Seconds: 12.6, Recipe: "s:300", Left: "flat", Right: "hook"},
		{ID: "hook", Seconds: 60, Recipe: "c:12:120"},
		{ID: "flat", Seconds: 60, Recipe: "s:120"},
	}}
	enginetest.Contains(t, Check(nil, d), `stage "bay"`, `leaving by the right branch for "hook"`)
}

func TestTimeLeftOverCarriesOnByTheSlowestRoute(t *testing.T) {
	t.Parallel()
	d := Drive{Route: true, Stages: []Stage{
		{ID: "bay", Seconds: 22.5, Recipe: "s:300", Left: "short", Right: "long"}, // 10 s over
		{ID: "short", Seconds: 1, Recipe: "s:120", Left: "end"},
		{ID: "long", Seconds: 1, Recipe: "s:420", Right: "end"},
		{ID: "end", Seconds: 1.1, Recipe: "s:300"},
	}}
	must(t, Check(nil, d))
	d.Stages[3].Seconds = 0.9
	enginetest.Contains(t, Check(nil, d), `stage "end"`, "par is 5.0 s, the clock 0.9 and 4.0 left over from bay, long")
}

func TestALoopMustNotLoseTime(t *testing.T) {
	t.Parallel()
	d := Drive{Route: true, Stages: []Stage{
		{ID: "grid", Seconds: 500, Recipe: "s:150", Left: "lap"},
		{ID: "lap", Seconds: 10.1, Recipe: "s:600", Left: "lap"},
	}}
	must(t, Check(nil, d))
	d.Stages[1].Seconds = 9.9
	enginetest.Contains(t, Check(nil, d), `stage "lap"`, "every lap")
}

func TestACrestBetweenTwoStagesIsRefused(t *testing.T) {
	t.Parallel()
	d := Drive{Stages: []Stage{
		{ID: "up", Seconds: 60, Recipe: "s:50 h:5:20", Left: "down"},
		{ID: "down", Seconds: 60, Recipe: "h:-5:20 s:50"},
	}}
	must(t, Check(nil, d))
	d.Route = true
	enginetest.Contains(t, Check(nil, d), "crest")
}

func TestACrestIsBlamedOnItsOwnStage(t *testing.T) {
	t.Parallel()
	err := Check(nil, Drive{Route: true, Stages: []Stage{
		{ID: "bay", Seconds: 60, Recipe: "s:50", Left: "gap"},
		{ID: "gap", Seconds: 60, Recipe: "s:2", Left: "cliff"},
		{ID: "cliff", Seconds: 60, Recipe: "s:3 h:-9:4 s:50"},
	}})
	if enginetest.Contains(t, err, `stage "cliff"`); strings.Contains(err.Error(), `stage "gap"`) {
		t.Errorf("a flat stage is blamed: %v", err)
	}
}

// Each of the 2^40 routes leaves less time in hand than the one before it, so following them all would never end.
func TestRoutesThatMultiplyAreCheckedAtOnce(t *testing.T) {
	t.Parallel()
	d := Drive{Route: true}
	for depth := range 41 {
		for side, name := range []string{"l", "r"} {
			s := Stage{ID: fmt.Sprint(name, depth), Seconds: 20 + float64(1-side)*math.Ldexp(1, 18-depth), Recipe: "s:120"}
			if depth < 40 {
				s.Left, s.Right = fmt.Sprint("l", depth+1), fmt.Sprint("r", depth+1)
			}
			d.Stages = append(d.Stages, s)
		}
	}
	must(t, Check(nil, d))
}

// FuzzRecipe also drives and projects what is accepted, alone and as a loop with a fork.
func FuzzRecipe(f *testing.F) {
	for _, seed := range []string{"s:200 c:3:150", "h:30:200,ch:-4:-30:200;t:1 tc:2:80", "c:1e9:1", "s:", "::", "h:-Inf:2", "t:1", "ch:-9:0.1:3 s:1"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, loop bool) {
		par, err := Par(Recipe(text))
		if err != nil && !strings.Contains(err.Error(), "piece") || err == nil && !(par > 0 && par < 1e9) {
			t.Fatalf("par is %v, with the error %v", par, err)
		}
		if err != nil || par > 30 {
			return
		}
		d := Drive{Route: loop, Stages: []Stage{{ID: "any", Seconds: par, Recipe: Recipe(text), Traffic: 3}}}
		if loop {
			d.Stages[0].Left, d.Stages[0].Right, d.Stages[0].Seconds = "any", "any", 1000
		}
		if err := Check(nil, d); err != nil {
			enginetest.Contains(t, err, "crest")
			return
		}
		r, v, steps := started(t, d), view{}, 0
		r.speed = 1
		r.fly(Autopilot{}, func() bool {
			if steps++; steps%100 == 1 {
				v.build(r, screen, 0.5)
			}
			for _, s := range v.strips[:min(len(v.strips), 1)] {
				if sum := r.z + r.offset + r.speed + s.x[0] + s.x[1] + s.halfWidth; math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Fatalf("the car is at %v, %v, and the first strip is %+v", r.z, r.offset, s)
				}
			}
			return steps < 600
		})
	})
}
