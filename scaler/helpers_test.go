package scaler

import (
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

var screen = pack.V(640, 360)

// road is a drive of one stage with time to spare.
func road(recipe Recipe) Drive {
	return Drive{Stages: []Stage{{ID: "only", Seconds: 1000, Recipe: recipe}}}
}

// forked is a route of one fork, whose branches differ.
func forked(traffic int) Drive {
	return Drive{Route: true, Stages: []Stage{
		{ID: "bay", Seconds: 60, Traffic: traffic, Recipe: "s:300", Left: "dunes", Right: "pines", Theme: "sea"},
		{ID: "dunes", Name: "The Dunes", Seconds: 20, Traffic: traffic, Recipe: "s:130 h:20:200 c:3:100", Theme: "sand"},
		{ID: "pines", Seconds: 30, Traffic: traffic, Recipe: "s:130 c:-2:200 t:100", Theme: "wood"},
	}}
}

// started returns a run that has just set off, with no engine.
func started(t testing.TB, d Drive, opts ...Option) *run {
	t.Helper()
	return startedFrom(t, nil, d, opts...)
}

func startedFrom(t testing.TB, files fs.FS, d Drive, opts ...Option) *run {
	t.Helper()
	h, err := pack.NewHost(pack.Config{Assets: files, Packages: []pack.Package{assets.New()}})
	must(t, err)
	defer h.Close()
	tuning, err := resolveTuning(opts)
	must(t, err)
	c, err := load(h, &d, tuning)
	must(t, err)
	r := &run{course: c}
	r.start(c.tracks[0], *rand.NewPCG(1, 2))
	return r
}

func (r *run) seconds(s float64) {
	for range int(math.Round(s / pack.FixedStep)) {
		r.step(pack.FixedStep)
	}
}

// fly lets an autopilot drive for as long as the run lasts and more returns true.
func (r *run) fly(a Autopilot, more func() bool) {
	var s Status
	for r.racing() && (more == nil || more()) {
		r.fillStatus(&s)
		r.controls = a.Decide(&s)
		r.step(pack.FixedStep)
	}
}

func (r *run) raised(kind EventKind) bool {
	return slices.ContainsFunc(r.events, func(e Event) bool { return e.Kind == kind })
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(t testing.TB, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}
