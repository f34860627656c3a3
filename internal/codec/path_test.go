package codec_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/internal/codec"
)

type hand string

func (hand) Enum() []string { return []string{"left", "right"} }

func TestWritingOneEntryOfAMap(t *testing.T) {
	t.Parallel()
	shared := map[hand]base{"left": {Level: 1}}
	holder := struct{ Held map[hand]base }{Held: shared}
	write := func(path string, data any) error {
		return new(codec.Codec).Write(reflect.ValueOf(&holder).Elem(), path, data)
	}
	if err := write("held.right.level", 2.0); err != nil {
		t.Error(err)
	}
	if write("held.third.level", 3.0) == nil || write("held.left.level", "high") == nil {
		t.Error("a bad key or a bad value was taken")
	}
	if got := fmt.Sprint(holder.Held, shared); got != "map[left:{1} right:{2}] map[left:{1}]" {
		t.Errorf("the map and the one that it shared are %s", got)
	}
}
