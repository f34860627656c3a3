package assets

import (
	"image"
	"testing"
)

func TestFramesThatOverflowATextureGoOnTheNext(t *testing.T) {
	placed := map[region]*Image{}
	var regions []region
	for x := range 3 {
		c := region{stored: image.Rect(x, 0, x+10, 4000)}
		regions, placed[c] = append(regions, c), &Image{}
	}
	if count, extent := placeInRows(regions, 12, placed); count != 2 || extent != image.Rect(0, 0, 12, 8004) {
		t.Errorf("%d frames fit, in %v", count, extent)
	}
}
