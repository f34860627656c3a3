package replay

import (
	"math"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
	"pgregory.net/rapid"
)

type everyKind struct {
	pack.Rect
	Small    int8
	Unsigned uint32
	Single   float32
	Flag     bool
	Text     pack.Asset
	Skipped  string `json:",omitempty"`
	Color    pack.Color
	Tint     *pack.Color
	Pair     [2]pack.Vec
	Lists    [][]pack.Color
	ByName   map[string]struct{ Tint pack.Color }
	ByNumber map[int16]bool
}

// Stored recordings hold the hashes of plain forms.
func TestAValueHashesAsItsPlainFormDoes(t *testing.T) {
	t.Parallel()
	s := &stateHasher{zeroForms: map[reflect.Type]uint64{}, hashers: map[reflect.Type]valueHasher{}}
	for seed := range 300 {
		value := everyKind{}
		if seed > 0 {
			value = rapid.Make[everyKind]().Example(seed)
		}
		v := reflect.ValueOf(&value).Elem()
		data, err := codec.EncodeValue(v)
		if got, want := s.hasherOf(v.Type())(v, 0), s.hashTyped(data, v.Type()); got != want || err != nil || s.unreadable {
			t.Fatalf("%+v hashes to %x, want %x: %v", value, got, want, err)
		}
	}
}

func TestWhatHasNoPlainFormIsUnreadable(t *testing.T) {
	t.Parallel()
	type nest struct{ Inside []nest }
	ring := nest{make([]nest, 2)}
	ring.Inside[0], ring.Inside[1] = ring, ring
	for _, value := range []any{ring, int64(math.MinInt64), uint64(math.MaxUint64), map[bool]int{true: 1}} {
		s := &stateHasher{zeroForms: map[reflect.Type]uint64{}, hashers: map[reflect.Type]valueHasher{}}
		if s.hasherOf(reflect.TypeOf(value))(reflect.ValueOf(value), 0); !s.unreadable {
			t.Errorf("a %T was hashed", value)
		}
	}
}
