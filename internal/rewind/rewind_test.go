package rewind_test

import (
	"container/list"
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jengine-go/jengine/internal/rewind"
)

type cell struct{ x, y int }

type foe struct {
	health int
	target *foe
	game   *game
}

// game has one of everything.
type game struct {
	Score   uint64
	speed   float64
	Speed   float32
	foes    []*foe
	seen    map[cell]bool
	prices  map[string][]int
	byID    map[int64]*foe
	grid    [2][]byte
	extra   any
	dice    *rand.Rand
	gold    big.Int
	when    time.Time
	log     *strings.Builder // a handle
	onHit   func()
	cache   []int `keep:"-"`
	scratch []int `keep:"memory"`
}

func newGame() *game {
	g := &game{
		Score: math.MaxUint64, speed: math.Inf(-1), Speed: 0.1, seen: map[cell]bool{{1, 2}: true, {-1, 0}: false},
		prices: map[string][]int{"$ref": {1}, "none": nil, "empty": {}}, grid: [2][]byte{{1, 2}},
		extra: map[string]any{"$type": []any{1.5, 7, math.Inf(1), nil}}, dice: rand.New(rand.NewPCG(1, 2)),
		when: time.Unix(5, 0).UTC(), log: &strings.Builder{}, cache: []int{1}, scratch: []int{2},
	}
	g.gold.Lsh(big.NewInt(3), 80)
	first, second := &foe{health: 3, game: g}, &foe{health: 4}
	first.target, second.target = second, first
	g.foes, g.byID = []*foe{first, second, first}, map[int64]*foe{math.MinInt64: second}
	return g
}

func hash(g *game) uint64 { return rewind.Hash(reflect.ValueOf(g).Elem()) }

var changes = map[string]func(*game){
	".Score":                      func(g *game) { g.Score-- },
	".foes":                       func(g *game) { g.foes = append(g.foes[:1], nil) },
	".foes[0].target.health":      func(g *game) { g.foes[1].health++ },
	".foes[2]":                    func(g *game) { g.foes[2] = g.foes[1] },
	".seen":                       func(g *game) { delete(g.seen, cell{1, 2}) },
	`.prices["$ref"][0]`:          func(g *game) { g.prices["$ref"][0] = 9 },
	".grid[0][1]":                 func(g *game) { g.grid[0][1] = 9 },
	`.extra["$type"][0]`:          func(g *game) { g.extra.(map[string]any)["$type"].([]any)[0] = 2.5 },
	".dice.src.hi":                func(g *game) { g.dice.Uint64() },
	".gold.abs[1]":                func(g *game) { g.gold.Lsh(&g.gold, 1) },
	".onHit":                      func(g *game) { g.onHit = func() {} },
	".scratch[0]":                 func(g *game) { g.scratch[0]++ },
	".foes[0].target.target":      func(g *game) { g.foes[1].target = nil },
	".byID[-9223372036854775808]": func(g *game) { g.byID[math.MinInt64] = nil },
}

func TestEveryChangeIsNamedAndUndone(t *testing.T) {
	t.Parallel()
	for wantPath, change := range changes {
		g := newGame()
		first, before, leaves := g.foes[0], hash(g), rewind.Leaves(reflect.ValueOf(g).Elem())
		var capture rewind.Capture
		capture.Add(g)
		for range 2 {
			change(g)
			path, _, _ := rewind.FirstDifference(leaves, rewind.Leaves(reflect.ValueOf(g).Elem()))
			if hash(g) == before || path != wantPath {
				t.Errorf("a change to %s was found at %q", wantPath, path)
			}
			capture.Restore()
			if hash(g) != before || hash(g) != hash(newGame()) || g.foes[0] != first {
				t.Errorf("a change to %s was not undone in place", wantPath)
			}
		}
	}
}

func TestWhatAHandleLeadsToIsLeftAlone(t *testing.T) {
	t.Parallel()
	g := newGame()
	log, before := g.log, hash(g)
	var capture rewind.Capture
	capture.Add(g)
	g.log.WriteString("a")
	g.cache[0] = 5
	if hash(g) != before {
		t.Error("the digest looked behind a handle")
	}
	g.log = nil
	capture.Restore()
	if g.log != log || log.String() != "a" || g.cache[0] != 5 {
		t.Errorf("the log is %v and the cache %v", g.log, g.cache)
	}
}

func TestATagOrAContainerIsFollowed(t *testing.T) {
	t.Parallel()
	state := struct {
		reader *strings.Reader `keep:"follow"`
		queue  *list.List
	}{strings.NewReader("ab"), list.New()}
	state.queue.PushBack(&foe{health: 1})
	var capture rewind.Capture
	capture.Add(&state)
	_, _ = state.reader.ReadByte()
	state.queue.Remove(state.queue.Front()).(*foe).health = 0
	capture.Restore()
	if state.reader.Len() != 2 || state.queue.Len() != 1 || state.queue.Front().Value.(*foe).health != 1 {
		t.Errorf("the reader has %d left, and the queue has %d", state.reader.Len(), state.queue.Len())
	}
}

// The race detector would see a write.
func TestConstantsThatEnginesShareAreOnlyRead(t *testing.T) {
	t.Parallel()
	shared := newGame()
	var engines sync.WaitGroup
	for range 4 {
		engines.Go(func() {
			var capture rewind.Capture
			capture.Add(shared)
			capture.Restore()
		})
	}
	engines.Wait()
	if hash(shared) != hash(newGame()) {
		t.Error("the shared value changed")
	}
}

func saved(t testing.TB, g *game) []byte {
	t.Helper()
	data, err := rewind.NewEncoder(map[string]any{"game": g}).Encode(g)
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(data)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func load(text []byte, into *game) error {
	var data any
	if err := json.Unmarshal(text, &data); err != nil {
		return err
	}
	return rewind.NewDecoder(data, map[string]any{"game": into}).Decode(data, into)
}

func TestASaveComesBackExactly(t *testing.T) {
	t.Parallel()
	constant := &foe{health: 99}
	loaded := &game{foes: []*foe{constant}, log: &strings.Builder{}, scratch: []int{2}, seen: map[cell]bool{{7, 7}: true}}
	if err := load(saved(t, newGame()), loaded); err != nil {
		t.Fatal(err)
	}
	path, want, got := rewind.FirstDifference(rewind.Leaves(reflect.ValueOf(newGame()).Elem()), rewind.Leaves(reflect.ValueOf(loaded).Elem()))
	if path != "" {
		t.Errorf("%s is %s, want %s", path, got, want)
	}
	if loaded.foes[0].game != loaded || constant.health != 99 || loaded.prices["none"] != nil || loaded.prices["empty"] == nil {
		t.Errorf("got %+v, and the constant is %+v", loaded, constant)
	}
}

func TestErrorsNameThePath(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`{"foes": [{"helth": 1}]}`:            `foes.0: unknown field "helth"; did you mean "health"?`,
		`{"foes": [{"$ref": 4}]}`:             "foes.0: nothing in the save has the id 4",
		`{"foes": [{"$root": "game"}]}`:       "foes.0: want a *rewind_test.foe, got a reference to a *rewind_test.game",
		`{"score": -1}`:                       "score: -1 is out of range for uint64",
		`{"seen": [[1]]}`:                     "seen.0: want a key and a value, got a list",
		`{"by_id": {"x": null}}`:              `by_id.x: want a whole number, got "x"`,
		`{"grid": []}`:                        "grid: want a list of 2, got one of 0",
		`{"extra": {"$type": "main.wizard"}}`: "extra.$type: want the name of a type that can be saved",
	} {
		if err := load([]byte(text), &game{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	_, err := rewind.NewEncoder(nil).Encode(&game{extra: cell{}})
	if err == nil || !strings.HasPrefix(err.Error(), "extra: a rewind_test.cell in an interface cannot be saved") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(saved(f, newGame()))
	f.Fuzz(func(t *testing.T, text []byte) {
		if g := newGame(); load(text, g) == nil && hash(g) == 0 {
			t.Error("what was loaded has no digest")
		}
	})
}

func TestAPointerIntoASavedValueIsRefused(t *testing.T) {
	t.Parallel()
	cells := []cell{{1, 2}, {3, 4}}
	queue := list.New()
	queue.PushBack(1.5)
	for name, pointer := range map[string]any{
		"after its slice": &struct {
			cells  []cell
			chosen *cell
		}{cells, &cells[1]},
		"before its slice": &struct {
			chosen *cell
			cells  []cell
		}{&cells[1], cells},
		"in a list": &queue,
	} {
		if _, err := rewind.NewEncoder(nil).Encode(pointer); err == nil || !strings.Contains(err.Error(), "keep an index") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnEntryThatIsLeftOutDefinesNoSharedStruct(t *testing.T) {
	t.Parallel()
	type state struct {
		byLog map[*strings.Builder]*foe
		boss  *foe
	}
	boss := &foe{health: 9}
	data, err := rewind.NewEncoder(nil).Encode(&state{map[*strings.Builder]*foe{{}: boss}, boss})
	if err != nil {
		t.Fatal(err)
	}
	var loaded state
	if err := rewind.NewDecoder(data, nil).Decode(data, &loaded); err != nil || loaded.boss.health != 9 {
		t.Errorf("got %+v, %v", loaded, err)
	}
}

func TestAnEmbeddedFormDoesNotHideOtherFields(t *testing.T) {
	t.Parallel()
	type stamped struct {
		time.Time
		score int
	}
	type best struct{ stamped }
	want, got := best{stamped{time.Unix(5, 0).UTC(), 7}}, best{}
	data, err := rewind.NewEncoder(nil).Encode(&want)
	if err == nil {
		err = rewind.NewDecoder(data, nil).Decode(data, &got)
	}
	if err != nil || !got.Equal(want.Time) || got.score != 7 {
		t.Errorf("%v came back as %v and %d, %v", data, got.Time, got.score, err)
	}
}

func TestACaptureCanBeUsedAgainForOtherValues(t *testing.T) {
	t.Parallel()
	var capture rewind.Capture
	for path, change := range changes {
		g := newGame()
		change(g)
		before := hash(g)
		capture.Reset()
		capture.Add(g)
		g.foes[0].health++
		clear(g.seen)
		clear(g.grid[0])
		if capture.Restore(); hash(g) != before {
			t.Errorf("a game with another %s was not restored", path)
		}
	}
}

// quest saves only its progress, and needs the rules that it was made with.
type quest struct{ rules, progress string }

func (q *quest) MarshalData() (any, error) { return q.progress, nil }

func (q *quest) UnmarshalData(data any) error {
	q.progress, _ = data.(string)
	return nil
}

func TestAnOwnFormBehindAPointerIsReadOverItsPresentValue(t *testing.T) {
	t.Parallel()
	q := &quest{rules: "of the realm"}
	if err := rewind.NewDecoder(nil, nil).Decode("halfway", &q); err != nil || *q != (quest{"of the realm", "halfway"}) {
		t.Errorf("got %+v, %v", q, err)
	}
}
