package storage_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/storage"
)

type cell struct{ X, Y int64 }

func wantRoundTrip[T any](t *testing.T, h *pack.Host, saved T) {
	t.Helper()
	must(t, storage.Save(h, "p", saved))
	var got T
	if _, err := storage.Load(h, "p", &got); err != nil || !reflect.DeepEqual(got, saved) {
		t.Fatalf("saved %v, loaded %v, %v", saved, got, err)
	}
}

func TestTheFirstFormatIsWrittenWheneverItSuffices(t *testing.T) {
	t.Parallel()
	b := storage.Memory()
	h := using(t, b).Host
	must(t, storage.From(h).SetVersion(1))
	for want, value := range map[string]any{
		`{"version":1,"data":9007199254740992}`:                                        uint64(1 << 53),
		`{"version":1,"data":1000000000000000000}`:                                     1e18,
		`{"version":1,"data":{}}`:                                                      map[cell]int{},
		`{"version":2,"game_version":1,"go_only":true,"data":9007199254740993}`:        uint64(1<<53 + 1),
		`{"version":2,"game_version":1,"go_only":true,"data":{"{\"x\":1,\"y\":2}":3}}`: map[cell]int{{1, 2}: 3},
	} {
		must(t, storage.Save(h, "p", value))
		wantStored(t, b, want)
	}
}

func TestEveryIntegerAndFloatComesBackExactly(t *testing.T) {
	t.Parallel()
	type world struct {
		Seed  uint64
		Debt  int64
		Gold  any
		Owned map[uint64]cell
		Tiles map[cell]string
	}
	h := enginetest.Start(t).Host
	samples := []uint64{0, 1 << 53, 1<<53 + 1, math.MaxInt64, 1 << 63, math.MaxUint64}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		samples = append(samples, random.Uint64()>>random.IntN(16))
	}
	for _, n := range samples {
		at := cell{int64(n), -int64(n)}
		wantRoundTrip(t, h, world{n, int64(n), float64(n), map[uint64]cell{n: at}, map[cell]string{at: "wall"}})
	}
}

func TestMapKeysComeBackOrAreRefused(t *testing.T) {
	t.Parallel()
	h := enginetest.Start(t).Host
	wantRoundTrip(t, h, map[[2]int]bool{{1, 2}: true, {2, 1}: false})
	wantRoundTrip(t, h, map[pack.Vec]int{pack.V(0.1, -1e18): 1})
	wantRoundTrip(t, h, map[pack.Color]int{pack.RGB(0xff8800): 1})
	wantRoundTrip(t, h, map[netip.Addr]int{netip.IPv6Loopback(): 1})

	type hidden struct{ X, layer int }
	type linked struct{ To *int }
	type loose struct{ Part any }
	for _, value := range []any{map[hidden]int{{1, 2}: 3}, map[linked]int{{new(int)}: 1}, map[loose]int{{[1]int{1}}: 1}} {
		enginetest.Contains(t, storage.Save(h, "p", map[string]any{"tiles": value}), "tiles: the key", "would not come back")
	}
	must(t, storage.Save(h, "p", map[string]int{`{"part": [1]}`: 1}))
	_, err := storage.Load(h, "p", new(map[loose]int))
	enginetest.Contains(t, err, "cannot be a key")
}

func TestScriptsAreRefusedWhatOnlyGoCanHold(t *testing.T) {
	t.Parallel()
	scripts := map[string]string{
		"a.lua": `print(pcall(Storage.load, "p"))
			Storage.set_version(2)
			Storage.set_migration(1, function(key, data) return data end)`,
		"a.js": `try { Storage.load("p") } catch (e) { print(e.message) }
			Storage.set_version(2)
			Storage.set_migration(1, (key, data) => data)`,
	}
	for want, value := range map[string]any{
		"part: 18446744073709551615 is past 2^53": uint64(math.MaxUint64),
		"part: the map has structs or arrays":     map[cell]int{{1, 2}: 3},
	} {
		for _, name := range []string{"a.lua", "a.js"} {
			b := storage.Memory()
			must(t, storage.Save(using(t, b).Host, "p", map[string]any{"part": value}))
			g := scripted(t, b, name, scripts)
			enginetest.Contains(t, errors.New(g.Output.String()), `save "p"`, want)
			_, err := storage.Load(g.Host, "p", new(any))
			enginetest.Contains(t, err, "the migration from version 1 to 2", want)
		}
	}
}

func TestAVersionedSaveGivesScriptsTheirOwnDataBack(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	g.Call("storage_set_version", 2)
	saved := map[string]any{"gold": 1.5e18, "[1,2]": "wall"}
	g.Call("storage_save", "p", saved)
	if got := g.Call("storage_load", "p"); !reflect.DeepEqual(got, saved) {
		t.Errorf("got %v", got)
	}
}

func TestGoMigrationsKeepLargeIntegersAndStructKeys(t *testing.T) {
	t.Parallel()
	h := enginetest.Start(t).Host
	saved := map[cell]uint64{{1, math.MinInt64}: math.MaxUint64}
	must(t, storage.Save(h, "p", saved))
	must(t, storage.From(h).SetVersion(2))
	must(t, storage.From(h).SetMigration(1, func(_ string, data any) (any, error) { return []any{data}, nil }))
	var got []map[cell]uint64
	if _, err := storage.Load(h, "p", &got); len(got) != 1 || !reflect.DeepEqual(got[0], saved) {
		t.Errorf("got %v, %v", got, err)
	}
}

func BenchmarkSaveAndLoadStructKeys(b *testing.B) {
	for _, size := range []int64{1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			h := enginetest.Start(b).Host
			tiles := map[cell]int{}
			for i := range size {
				tiles[cell{i, -i}] = 1
			}
			for b.Loop() {
				must(b, storage.Save(h, "p", tiles))
				_, err := storage.Load(h, "p", &tiles)
				must(b, err)
			}
		})
	}
}
