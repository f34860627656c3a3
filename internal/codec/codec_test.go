package codec_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/codec"
)

type base struct{ Level int }

type sample struct {
	base
	Count   int
	Small   uint8
	List    []int
	HTTPURL string
	Inner   struct{ A, B float64 }
	Next    *sample `json:"then,omitempty"`
	Lookup  map[int]string
}

func defaults() sample {
	return sample{Count: 7, List: []int{1, 2, 3}, Inner: struct{ A, B float64 }{1, 2}, Next: &sample{Count: 1}}
}

type object = map[string]any

func TestDecodeOverlaysStructsAndReplacesLists(t *testing.T) {
	t.Parallel()
	original := defaults()
	got := original
	err := codec.Decode(object{
		"level": 2.0, "list": []any{9.0}, "httpurl": "u", "inner": object{"b": 5.0}, "then": object{"small": 3.0}, "lookup": object{"4": "four"},
	}, &got)
	want := sample{base{2}, 7, 0, []int{9}, "u", struct{ A, B float64 }{1, 5}, &sample{Count: 1, Small: 3}, map[int]string{4: "four"}}
	if err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(original, defaults()) {
		t.Fatalf("got %+v, %v; the original is now %+v", got, err, original)
	}
	data, err := codec.Encode(got)
	var back sample
	if err != nil || codec.Decode(data, &back) != nil || back.Level != 2 || back.Lookup[4] != "four" || back.Next.Small != 3 {
		t.Fatalf("the round trip gave %+v, %v", back, err)
	}
}

func TestDecodeRefusesWhatItWouldLoseAndChangesNothing(t *testing.T) {
	t.Parallel()
	for want, data := range map[string]object{
		"count: want a whole number, got 3.9": {"count": 3.9},
		"count: want a whole number, got NaN": {"count": math.NaN()},
		"past 2^53":                           {"count": 1e17},
		"small: 300 is out of range":          {"count": 1.0, "small": 300.0},
		"small: -1 is out of range":           {"list": []any{}, "small": -1.0},
		`unknown field "Count"`:               {"Count": 1.0},
		"inner.b: want a finite number":       {"inner": object{"a": 9.0, "b": math.Inf(1)}},
		`list.1: want a whole number, got "x`: {"list": []any{4.0, "x"}},
		"then.small: want a whole number":     {"then": object{"count": 5.0, "small": true}},
	} {
		got := defaults()
		if err := codec.Decode(data, &got); err == nil || !strings.Contains(err.Error(), want) || !reflect.DeepEqual(got, defaults()) {
			t.Errorf("want %q and no change, got %v and %+v", want, err, got)
		}
	}
}

func TestEncodeRefusesCyclesAndHugeIntegers(t *testing.T) {
	t.Parallel()
	loop := &sample{}
	loop.Next = loop
	for want, value := range map[string]any{"contains itself": loop, "past 2^53": []int64{1<<53 + 1}, "cannot be given": func() {}} {
		if _, err := codec.Encode(value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
