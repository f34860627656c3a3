package pack_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

func TestAnglesRunClockwiseFromTheRight(t *testing.T) {
	t.Parallel()
	minusZero := math.Copysign(0, -1)
	for _, c := range []struct{ x, y, want float64 }{
		{2, 0, 0}, {0, 2, 90}, {-2, 0, 180}, {-2, minusZero, 180}, {0, -2, -90}, {3, 3, 45}, {0, 0, 0}, {minusZero, 0, 0},
	} {
		if got := pack.V(c.x, c.y).Angle(); got != c.want {
			t.Errorf("the angle of (%v, %v) is %v, want %v", c.x, c.y, got, c.want)
		}
	}
}

func TestAngleToUndoesRotate(t *testing.T) {
	t.Parallel()
	dice := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		v, turn := pack.V(dice.NormFloat64(), dice.NormFloat64()), 358*dice.Float64()-179
		turned := v.Rotate(turn).Scale(3)
		if got := v.AngleTo(turned); math.Abs(got-turn) > 1e-9 || (v.Cross(turned) > 0) != (turn > 0) {
			t.Fatalf("%v turned by %v gives the angle %v and the cross product %v", v, turn, got, v.Cross(turned))
		}
	}
}

func TestDistanceAndCrossProduct(t *testing.T) {
	t.Parallel()
	a, b := pack.V(1, 2), pack.V(4, 6)
	if a.Distance(b) != 5 || a.Cross(b) != -2 {
		t.Errorf("the distance is %v, and the cross product %v", a.Distance(b), a.Cross(b))
	}
}

func TestAStructThatEmbedsAVecIsToldWhyItsOtherFieldsAreUnknown(t *testing.T) {
	t.Parallel()
	type velocity struct {
		pack.Vec
		Most float64
	}
	err := script.Decode(map[string]any{"x": 1.0, "most": 5.0}, new(velocity))
	enginetest.Contains(t, err, `"most"`, "embeds pack.Vec", "give that field a name")

	err = script.Decode(map[string]any{"x": "far"}, new(velocity))
	if path := plaindata.PathOf(err); !slices.Equal(path, []string{"x"}) || strings.Contains(err.Error(), "embeds") {
		t.Errorf("a wrong axis gives %v, at %q", err, path)
	}
}
