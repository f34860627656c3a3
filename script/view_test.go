package script_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// fromView decodes data that holds a view, as a Go function's argument is decoded.
func fromView[T any](t *testing.T, data any) T {
	t.Helper()
	got, _, err := echo[T](rich(), data)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestAViewGoesBackToGoAsAnyListOrMapDoes(t *testing.T) {
	t.Parallel()
	type size struct{ Width int }
	sizes := script.ReadOnlySlice[int]{3, 1}
	widths := script.ReadOnlyMap[string, int]{"width": 2}
	for _, pair := range [][2]any{
		{fromView[[]float64](t, sizes), []float64{3, 1}},
		{fromView[[]any](t, sizes), []any{3.0, 1.0}},
		{fromView[*size](t, widths), &size{Width: 2}},
		{string(fromView[json.RawMessage](t, []any{sizes, widths})), `[[3,1],{"width":2}]`},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("got %v, want %v", pair[0], pair[1])
		}
	}
	wantRefusal[string](t, rich(), sizes, "want a string, got a read-only list")
}

func TestGoCannotChangeAViewThroughAnArgument(t *testing.T) {
	t.Parallel()
	sizes := script.ReadOnlySlice[int]{3, 1}
	widths := script.ReadOnlyMap[string, int]{"width": 2}
	slices.Sort(fromView[[]int](t, sizes))
	clear(fromView[map[string]int](t, widths))
	if sizes[0] != 3 || len(widths) != 1 {
		t.Errorf("the views are now %v and %v", []int(sizes), map[string]int(widths))
	}
}

func TestCopyingViewsIsBounded(t *testing.T) {
	t.Parallel()
	ring := script.ReadOnlySlice[any]{nil}
	ring[0] = ring
	wantRefusal[json.RawMessage](t, rich(), ring, plaindata.ErrTooDeep.Error())
	repeated := slices.Repeat([]any{make(script.ReadOnlySlice[bool], 600_000)}, 1000)
	wantRefusal[[][]bool](t, rich(), repeated, "more than 1000000 items")
}
