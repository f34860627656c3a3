package polygon

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
)

func points(xy ...float64) (list []pack.Vec) {
	for pair := range slices.Chunk(xy, 2) {
		list = append(list, pack.V(pair[0], pair[1]))
	}
	return list
}

func TestAConvexPolygonIsOnePartThatGoesClockwise(t *testing.T) {
	parts, err := ConvexParts(points(0, 0, 0, 4, 4, 4, 4, 2, 4, 0, 0, 0), 8)
	if err != nil || len(parts) != 1 || len(parts[0]) != 4 || doubleArea(parts[0]) != 32 {
		t.Errorf("got %v, %v", parts, err)
	}
}

func TestAnLIsTwoParts(t *testing.T) {
	parts, err := ConvexParts(points(0, 0, 1, 0, 1, 3, 4, 3, 4, 4, 0, 4), 8)
	if err != nil || len(parts) != 2 {
		t.Errorf("got %v, %v", parts, err)
	}
}

func TestBadPolygonsAreRefused(t *testing.T) {
	for want, polygon := range map[string][]pack.Vec{
		"no area":           points(0, 0, 1, 1, 2, 2),
		"three points":      nil,
		"meets the one":     points(0, 0, 4, 4, 4, 0, 0, 4),
		"is not a place":    points(0, 0, 1, 0, math.NaN(), 1),
		"the limit is 2048": make([]pack.Vec, MaxPoints+1),
	} {
		if _, err := ConvexParts(polygon, 8); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestPartsAreConvexAndCoverThePolygon(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		// Points in order round the origin never cross. Whole numbers put many of them in line.
		star := make([]pack.Vec, 4+random.IntN(20))
		for i := range star {
			p := pack.V(float64(10+random.IntN(4)*10), 0).Rotate(float64(i) * 360 / float64(len(star)))
			star[i] = pack.V(math.Round(p.X), math.Round(p.Y))
		}
		most := 3 + random.IntN(6)
		parts, err := ConvexParts(star, most)
		if err != nil {
			t.Fatalf("%v: %v", star, err)
		}
		covered := 0.0
		for _, part := range parts {
			if len(part) > most || !isConvex(part) {
				t.Fatalf("%v has the part %v", star, part)
			}
			covered += doubleArea(part)
		}
		if covered != doubleArea(star) {
			t.Fatalf("the parts of %v cover %v of %v", star, covered, doubleArea(star))
		}
	}
}
