package assets

import (
	"image"
	"testing"
)

func TestFramesThatOverflowATextureGoOnTheNext(t *testing.T) {
	placed := map[cut]*Image{}
	var cuts []cut
	for x := range 3 {
		c := cut{stored: image.Rect(x, 0, x+10, 4000)}
		cuts, placed[c] = append(cuts, c), &Image{}
	}
	if count, extent := shelve(cuts, 12, placed); count != 2 || extent != image.Rect(0, 0, 12, 8004) {
		t.Errorf("%d frames fit, in %v", count, extent)
	}
}
