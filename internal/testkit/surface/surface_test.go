package surface_test

import (
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script"
)

const (
	firstRecord = "testdata/v0.1.0.txt"
	moduleRoot  = "../../.."
)

var record = flag.Bool("record", false, "write the record of this version, which only a release may do")

// facts is a set of sentences about the engine's names.
type facts map[string]bool

func (f facts) add(format string, args ...any) { f[fmt.Sprintf(format, args...)] = true }

// recordedFacts returns the facts in some records.
func recordedFacts(t *testing.T, files ...string) facts {
	t.Helper()
	recorded := facts{}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(content)) {
			recorded[strings.TrimSpace(line)] = true
		}
	}
	return recorded
}

// allRecords lists the record of each release.
func allRecords() []string {
	files, _ := filepath.Glob("testdata/v*.txt") // the pattern is sound
	return files
}

// writeRecord writes this version's record, of the facts that no other has.
func writeRecord(t *testing.T, now facts) {
	t.Helper()
	own := filepath.Join("testdata", "v"+pack.Version+".txt")
	earlier := recordedFacts(t, slices.DeleteFunc(allRecords(), func(file string) bool { return file == own })...)
	fresh := slices.DeleteFunc(slices.Sorted(maps.Keys(now)), func(fact string) bool { return earlier[fact] })
	if err := os.WriteFile(own, []byte(strings.Join(fresh, "\n")+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}
}

// optIn adds the packages beyond the built-ins that have names for scripts or files.
func optIn() jengine.Option {
	return jengine.WithPackages(light.New(), net.New(), online.New(), realm.New(), rigid.New(), rollback.New(), scaler.New(), server.New(),
		snapshot.New(), swarm.New(), text.New(), ui.New(), window.New())
}

// firstOptIn is optIn for the first release.
func firstOptIn() jengine.Option { return jengine.WithPackages(net.New(), realm.New(), scaler.New()) }

func TestNothingReleasedHasGoneOrChanged(t *testing.T) {
	t.Parallel()
	common := facts{}
	common.addGlobals(t)
	common.addFlags(t)
	factsWith := func(packages jengine.Option) facts {
		f := maps.Clone(common)
		f.addRegistered(enginetest.Start(t, packages).Host)
		f.addSettings(t, packages)
		return f
	}
	// A main for the first release names no later package, so what it uses must not move into one.
	factsWith(firstOptIn()).wantAll(t, recordedFacts(t, firstRecord))

	now := factsWith(optIn())
	if *record {
		writeRecord(t, now)
	}
	now.wantAll(t, recordedFacts(t, allRecords()...))
}

func (f facts) wantAll(t *testing.T, recorded facts) {
	t.Helper()
	for _, fact := range slices.Sorted(maps.Keys(recorded)) {
		if !f[fact] {
			t.Errorf("no longer true: %s", fact)
		}
	}
}

// A released game may have any name that its release did not, beside the packages that there were then.
func TestEveryNewNameOfABuiltInGivesWay(t *testing.T) {
	t.Parallel()
	checkNewNamesGiveWay(t, recordedFacts(t, firstRecord), firstOptIn())
	checkNewNamesGiveWay(t, recordedFacts(t, allRecords()...), optIn())
}

// checkNewNamesGiveWay has a game take each name of the built-ins and of some packages that is not among the released facts.
func checkNewNamesGiveWay(t *testing.T, released facts, packages jengine.Option) {
	builtIn := enginetest.Start(t, packages).Host
	wantStart := func(what string, takeName func(h *pack.Host) error) {
		eng, err := jengine.New(packages, jengine.WithPackages(pack.Func(takeName)), jengine.WithLogger(slog.New(slog.DiscardHandler)))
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
		if _, err := startWithSetting(packages, key, `{"of the game's own": [1]}`); err != nil {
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
