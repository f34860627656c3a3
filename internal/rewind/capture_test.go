package rewind

import "testing"

func TestAShortSliceDoesNotKeepALongOnesMemory(t *testing.T) {
	t.Parallel()
	lists := [][]int{make([]int, 100_000)}
	var capture Capture
	for range 20 {
		lists = append([][]int{{1}}, lists...)
		capture.Reset()
		capture.Add(&lists)
	}
	held := 0
	for _, s := range capture.slices {
		held += s.saved.Cap()
	}
	if held > 200_000 {
		t.Errorf("the capture holds room for %d items", held)
	}
}
