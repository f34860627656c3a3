package surface_test

import (
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script"
)

const (
	recordFile = "testdata/released.txt"
	moduleRoot = "../../.."
)

var record = flag.Bool("record", false, "write "+recordFile+" again, which only a release may do")

// facts is a set of sentences about the engine's names.
type facts map[string]bool

func (f facts) add(format string, args ...any) { f[fmt.Sprintf(format, args...)] = true }

func releasedFacts(t *testing.T) facts {
	t.Helper()
	text, err := os.ReadFile(recordFile)
	if err != nil {
		t.Fatal(err)
	}
	released := facts{}
	for line := range strings.Lines(string(text)) {
		released[strings.TrimSpace(line)] = true
	}
	return released
}

// optIn adds the packages beyond the built-ins that have names for scripts or files.
func optIn() jengine.Option { return jengine.WithPackages(net.New(), realm.New(), scaler.New()) }

func TestNothingReleasedHasGoneOrChanged(t *testing.T) {
	t.Parallel()
	now := facts{}
	now.addRegistered(enginetest.Start(t, optIn()).Host)
	now.addGlobals(t)
	now.addSettings(t)
	now.addFlags(t)
	if *record {
		text := strings.Join(slices.Sorted(maps.Keys(now)), "\n") + "\n"
		if err := os.WriteFile(recordFile, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, fact := range slices.Sorted(maps.Keys(releasedFacts(t))) {
		if !now[fact] {
			t.Errorf("no longer true: %s", fact)
		}
	}
}

// A released game may have any name that the release did not. So one game here takes every name that is new.
func TestEveryNewNameOfABuiltInGivesWay(t *testing.T) {
	t.Parallel()
	released := releasedFacts(t)
	builtIn := enginetest.Start(t, optIn()).Host
	wantStart := func(what string, takeName func(h *pack.Host) error) {
		eng, err := jengine.New(optIn(), jengine.WithPackages(pack.Func(takeName)), jengine.WithLogger(slog.New(slog.DiscardHandler)))
		if err != nil {
			t.Errorf("register the new %s through Host.GivingWay: %v", what, err)
			return
		}
		eng.Close()
	}
	type own struct{ N int }
	for _, c := range builtIn.Components() {
		if !released["component "+c.Key+" exists"] {
			wantStart("component", func(h *pack.Host) error {
				pack.Register(h, pack.Component[own]{Key: c.Key})
				return nil
			})
		}
	}
	for _, bag := range builtIn.Bags() {
		if !released["bag "+bag.Name+" exists"] {
			wantStart("bag", func(h *pack.Host) error {
				pack.RegisterBag(h, pack.Bag[own]{Name: bag.Name})
				return nil
			})
		}
	}
	for _, f := range builtIn.Registry().GoFuncs() {
		if !released["call "+f.Name+" exists"] {
			wantStart("call", func(h *pack.Host) error {
				// A query, since a command may not have a name like light_is_on.
				script.Query0(h.Commands(), f.Name+"()", "", func() (bool, error) { return true, nil })
				return nil
			})
		}
	}
	for _, key := range settingKeys(t) {
		if released["setting "+key+" exists"] {
			continue
		}
		if _, err := startWithSetting(key, `{"of the game's own": [1]}`); err != nil {
			t.Errorf("read the new setting through Host.GivingWay: %v", err)
		}
	}
}

func TestAChangeOfTypeFalsifiesAFactAndAnAdditionDoesNot(t *testing.T) {
	t.Parallel()
	type (
		before  struct{ Size []float64 }
		added   struct{ Size, Gaps []float64 }
		renamed struct{ Sizes []float64 }
		retyped struct{ Size []string }
	)
	factsOf := func(value any) facts {
		f := facts{}
		f.addType("x", reflect.TypeOf(value), nil)
		return f
	}
	for value, wantKept := range map[any]bool{&added{}: true, &renamed{}: false, &retyped{}: false} {
		now, kept := factsOf(value), true
		for fact := range factsOf(before{}) {
			kept = kept && now[fact]
		}
		if kept != wantKept {
			t.Errorf("%T keeps every fact: %v, want %v", value, kept, wantKept)
		}
	}
}
