package pack_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

func nothing(*pack.Host) error { return nil }

func pkg(name string, install func(*pack.Host), needs ...string) pack.Package {
	return pack.New(pack.Meta{Name: name, Dependencies: needs}, func(h *pack.Host) error {
		if install != nil {
			install(h)
		}
		return nil
	})
}

// bare starts an engine with no built-ins.
func bare(t *testing.T, packages ...pack.Package) *enginetest.Game {
	t.Helper()
	return enginetest.Start(t, jengine.WithCore(packages...))
}

// trace collects words, to be checked as a sentence.
type trace []string

func (tr *trace) add(word string) { *tr = append(*tr, word) }

func (tr *trace) want(t *testing.T, sentence string) {
	t.Helper()
	if !slices.Equal(*tr, strings.Fields(sentence)) {
		t.Fatalf("got  %s\nwant %s", strings.Join(*tr, " "), strings.Join(strings.Fields(sentence), " "))
	}
	*tr = nil
}

func note[T any](tr *trace, word string) func(T) { return func(T) { tr.add(word) } }

func TestPackagesInstallAfterTheirDependenciesAndCleanUpInReverse(t *testing.T) {
	t.Parallel()
	var tr trace
	logs := func(name string, needs ...string) pack.Package {
		return pkg(name, func(h *pack.Host) { tr.add(name); h.Cleanup(func() { tr.add("-" + name) }) }, needs...)
	}
	g := bare(t, logs("a", "c"), logs("b"), logs("c"), pack.Func(nothing), pack.Func(nothing), logs("d"))
	g.Close()
	g.Close()
	tr.want(t, "c a b d -d -b -a -c")
}

func TestClashesNameBothSides(t *testing.T) {
	t.Parallel()
	command := func(signature string) func(*pack.Host) {
		return func(h *pack.Host) { script.Command0(h.Commands(), signature, "", func() error { return nil }) }
	}
	provide := func(h *pack.Host) { pack.Provide(h, &Fuse{}) }
	bag := func(h *pack.Host) { pack.RegisterBag(h, pack.Bag[Fuse]{Name: "Fuse"}) }
	for want, packages := range map[string][]pack.Package{
		"one needs package two":       {pkg("one", nil, "two")},
		"one needs two needs one":     {pkg("one", nil, "two"), pkg("two", nil, "one")},
		"two packages are named one":  {pkg("one", nil), pkg("one", nil)},
		"one needs engine 9.0|0.2.0":  {pack.New(pack.Meta{Name: "one", Engine: "9.0"}, nothing)},
		"package one|panic at|broken": {pkg("one", func(*pack.Host) { panic("broken") })},
		"package one|package two|go_": {pkg("one", command("go_on()")), pkg("two", command("go_on()"))},
		"package one|getter":          {pkg("one", command("get_it()"))},
		"package one|package two|Fus": {pkg("one", provide), pkg("two", provide)},
		"package one|package two|bag": {pkg("one", bag), pkg("two", bag)},
		`package one|package two|"k"`: {
			pkg("one", func(h *pack.Host) { pack.Register(h, pack.Component[Fuse]{Key: "k"}) }),
			pkg("two", func(h *pack.Host) { pack.Register(h, pack.Component[pack.Rect]{Key: "k"}) }),
		},
	} {
		_, err := pack.NewHost(pack.Config{Packages: packages})
		enginetest.Contains(t, err, strings.Split(want, "|")...)
	}
}

func TestATakenNamespaceIsLoggedAndTheFlatNameWorks(t *testing.T) {
	t.Parallel()
	g := bare(t, pkg("entity", func(h *pack.Host) {
		script.Query0(h.Commands(), "mine_count()", "", func() (int, error) { return 3, nil })
	}))
	enginetest.Contains(t, errors.New(g.Logged.String()), "package entity", "Entity is taken by package jengine")
	if got := g.Call("mine_count"); got != 3.0 || pack.Get[*Fuse](g.Host) != nil {
		t.Fatalf("got %v", got)
	}
}

func TestAPanicIsReportedOnceAndTheFrameGoesOn(t *testing.T) {
	t.Parallel()
	after := 0
	g := bare(t, pkg("clumsy", func(h *pack.Host) {
		fuses := ecs.NewQuery1[Fuse](h.World())
		h.System("trip", pack.PhasePhysics, 0, func(float64) {
			for e := range fuses.All() {
				ecs.Set(h.World(), e, pack.Rect{})
				_ = []int{}[h.Frame()]
			}
		})
		h.System("after", pack.PhasePhysics, 1, func(float64) { after += ecs.NewQuery1[pack.Rect](h.World()).Len() })
	}))
	g.Spawn(pack.With(Fuse{}))
	g.Frames(9)
	g.WantError("package clumsy: trip: panic at", "package_test.go", "index out of range")
	if after != 9 || g.World().Depth() != 0 || g.Err() == nil {
		t.Fatalf("the next system saw %d, at depth %d", after, g.World().Depth())
	}
	g.Frames(90)
	g.WantError("clumsy") // the tenth
}

func TestACallOnAPackageThatWasLeftOutNamesItsCaller(t *testing.T) {
	t.Parallel()
	for site, call := range map[string]func(*pack.Host){
		"package/input/": func(h *pack.Host) { input.From(h).Tap(input.Space) },
		"ecs/":           func(*pack.Host) { new(transform.System).Move(1, pack.V(1, 0)) }, // two packages down
	} {
		g := bare(t, pkg("clumsy", func(h *pack.Host) { pack.Update.On(h, func(float64) { call(h) }) }))
		g.Frames(1)
		g.WantError("panic at ", site, ", called from ", "package_test.go", "nil pointer")
	}
}

func TestLoadsHoldBackTheFirstScene(t *testing.T) {
	t.Parallel()
	var tr trace
	release := make(chan struct{})
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{pkg("slow", func(h *pack.Host) {
		h.Load("first", func(context.Context) (func() error, error) {
			<-release
			return func() error { tr.add("first"); return nil }, nil
		})
		h.Load("second", func(context.Context) (func() error, error) { return func() error { tr.add("second"); return nil }, nil })
		pack.Init.On(h, note[struct{}](&tr, "init"))
		pack.Loading.On(h, note[float64](&tr, "loading"))
		pack.Loaded.On(h, note[struct{}](&tr, "loaded"))
		h.AddScene("main", func(*pack.Host) error { tr.add("scene"); return nil })
	})}})
	if err = errors.Join(err, h.Go("main")); err != nil {
		t.Fatal(err)
	}
	h.Step(1)
	close(release)
	if err := h.WaitForLoads(t.Context()); err != nil || h.Frame() != 0 {
		t.Fatal(err, h.Frame())
	}
	h.Step(1)
	tr.want(t, "init loading first second loaded scene")
}

func TestAPackageForAnEarlierEngineInstalls(t *testing.T) {
	t.Parallel()
	for _, engine := range []string{"0.1.0", "v0.1", pack.Version} {
		h, err := pack.NewHost(pack.Config{Packages: []pack.Package{pack.New(pack.Meta{Name: "one", Engine: engine}, nothing)}})
		if err != nil {
			t.Fatalf("for engine %s: %v", engine, err)
		}
		h.Close()
	}
}
