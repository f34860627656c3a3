package scaler

import (
	"math"
	"testing"

	pack "github.com/jengine-go/jengine/package"
)

func TestProjection(t *testing.T) {
	t.Parallel()
	// A depth of 1 is a field of view of 90°, which keeps the sums short: scale = 1/dz.
	square := projection{pack.V(800, 600), 1, 2000}
	wide := projection{screen, new(DefaultTuning()).cameraDepth(), 2000}
	for name, c := range map[string]struct {
		lens       projection
		dx, dy, dz float64
		want       screenPoint
	}{
		"bottom row":        {square, 0, -1000, 1000, screenPoint{400, 600, 800, 0.001}},
		"four times as far": {square, 0, -1000, 4000, screenPoint{400, 375, 200, 0.00025}},
		"to the right":      {square, 500, -1000, 2000, screenPoint{500, 450, 400, 0.0005}},
		"left and above":    {square, -3000, 1500, 5000, screenPoint{160, 210, 160, 0.0002}},
		"at eye level":      {square, 0, 0, 50000, screenPoint{400, 300, 16, 0.00002}},
		"100 degrees":       {wide, 1000, -1000, 8390.996312, screenPoint{352, 198, 64, 0.0001}},
	} {
		got, ok := c.lens.project(c.dx, c.dy, c.dz)
		if !ok {
			t.Errorf("%s is culled", name)
		}
		near(t, name+": x", got.x, c.want.x, 1e-6)
		near(t, name+": y", got.y, c.want.y, 1e-6)
		near(t, name+": w", got.halfWidth, c.want.halfWidth, 1e-6)
		near(t, name+": scale", got.scale, c.want.scale, 1e-12)
	}
	for _, dz := range []float64{1, 0, -200} {
		if _, ok := square.project(0, -1000, dz); ok {
			t.Errorf("a point %v ahead is not culled", dz)
		}
	}
}

func viewAt(r *run, z float64) *view {
	v := &view{}
	r.z = z
	v.build(r, screen, 1)
	return v
}

func TestABendIsQuadraticAndNeverJumps(t *testing.T) {
	t.Parallel()
	r := started(t, road("c:4:500 c:-6:40 s:5 c:2:400"))
	for _, z := range []float64{50, 50.3, 50.99} {
		row := viewAt(r, z).rows[100]
		near(t, "the shift in units", (row.x[0]-320)/row.halfWidth*2000, 4*row.ahead*(row.ahead-1)/2, 1e-6)
	}
	for edge := 490.0; edge < 550; edge++ {
		before, _, _ := viewAt(r, edge+r.cameraSetback()-1e-7).roadPoint(edge+60, 0)
		after, _, _ := viewAt(r, edge+r.cameraSetback()+1e-7).roadPoint(edge+60, 0)
		near(t, "x across a segment's edge", after.x, before.x, 1e-3)
	}
}

func TestStripsTileTheGroundAndAHillHidesWhatIsBehind(t *testing.T) {
	t.Parallel()
	far := DefaultTuning()
	far.DrawDistance = 3000
	r := started(t, road("s:20 h:20:100 h:-30:130 s:100 h:200:600 h:-100:400 s:2000"), WithTuning(far))
	for z := 0.0; z < 1400; z += 13.7 {
		v := viewAt(r, z)
		if len(v.strips) == 0 || len(v.strips) > 360 {
			t.Fatalf("at %v there are %d strips", z, len(v.strips))
		}
		for i, s := range v.strips {
			if s.y != 359-i || i > 0 && s.row < v.strips[i-1].row {
				t.Fatalf("at %v strip %d is on line %d and shows row %d", z, i, s.y, s.row)
			}
		}
	}
	v, seenBeyond := viewAt(r, 60), false
	for _, s := range v.strips {
		if segment := v.firstSegment + s.row; segment > 120 && segment < 350 {
			t.Fatalf("segment %d shows through the crest", segment)
		} else if segment >= 350 {
			seenBeyond = true
		}
	}
	if !seenBeyond {
		t.Error("the taller hill behind the crest does not show")
	}
}

func TestTheRebaseMovesNothingOnTheScreen(t *testing.T) {
	t.Parallel()
	for _, route := range []string{"L", "R"} {
		r := started(t, forked(0))
		r.fly(Autopilot{route}, func() bool { return r.z < 598 })
		for i, side := range []float64{-1, 1, -1, 1} {
			z := 604 + 15*float64(i)
			r.traffic = append(r.traffic, car{z: z, lastZ: z, lane: laneWidth, speed: 0.4, side: side})
		}
		sight := func() (spots []screenPoint) {
			v := viewAt(r, r.z)
			for i := range r.traffic {
				s, _, _, _ := v.carPoint(r, &r.traffic[i], 1)
				spots = append(spots, s)
			}
			return append(spots, screenPoint{x: v.rows[200].x[0], y: v.rows[200].y}, screenPoint{x: v.rows[200].x[1], y: v.rows[200].y})
		}
		r.z = 600.5
		before := sight()
		r.enterNextStage()
		for i, after := range sight() {
			near(t, route+": x", after.x, before[i].x, 1e-6)
			near(t, route+": y", after.y, before[i].y, 1e-6)
		}
		if before[0].halfWidth == 0 || math.Abs(before[4].x-before[5].x) < 100 {
			t.Errorf("the cars, or the two branches, are not in view: %v", before)
		}
	}
}

func TestTheGhostLeavesTheViewBeforeItIsDropped(t *testing.T) {
	t.Parallel()
	r := started(t, forked(0))
	r.fly(Autopilot{"L"}, func() bool { return r.here.ID == "bay" || r.z < 10 })
	if v := viewAt(r, 10); v.roadCount != 2 || v.rows[30].x[1]-v.rows[30].halfWidth > 640 {
		t.Errorf("just after the fork the other branch is at %v", v.rows[30].x[1])
	}
	last, _, _ := viewAt(r, otherBranchSegments-1e-6).roadPoint(200, 0)
	for _, row := range viewAt(r, otherBranchSegments-1e-6).rows {
		if row.x[1]-row.halfWidth < 640 {
			t.Fatalf("%v segments ahead, the ghost is still at %v", row.ahead, row.x[1])
		}
	}
	first, _, _ := viewAt(r, otherBranchSegments).roadPoint(200, 0)
	near(t, "the road when the ghost goes", first.x, last.x, 0.01)
}
