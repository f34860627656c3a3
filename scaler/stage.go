package scaler

import (
	"cmp"

	pack "github.com/jengine-go/jengine/package"
)

// Stage is a row of a stage table. Only ID, Seconds and Recipe are required; the package comment describes the rest.
type Stage struct {
	ID      string
	Name    string
	Seconds float64
	Recipe  Recipe
	Traffic int
	Theme   string

	Left       string
	Right      string
	ForkSlices int

	Scenery  []Scenery
	Gate     string
	GoalGate string
	ForkSign string

	SRGB       bool `json:"srgb"`
	Sky        pack.Color
	SkyTop     pack.Color
	SkyMid     pack.Color
	SkyLow     pack.Color
	Haze       pack.Color
	HazeAmount float64
	Light      pack.Color
	Grass      pack.Color
	GrassAlt   pack.Color
	Road       pack.Color
	RoadAlt    pack.Color
	Rumble     pack.Color
	RumbleAlt  pack.Color
	Lane       pack.Color
	Verge      pack.Color
	Water      pack.Color
	Shore      float64
	TunnelWall pack.Color
	TunnelRoof pack.Color
	TunnelLamp pack.Color
	TunnelRock pack.Color
}

// Scenery is a rule that plants one art along a stage, outside its tunnels. See the package comment.
type Scenery struct {
	Art    string
	Every  int
	Offset float64
	Spread float64
	Side   Side
	Width  float64
	Solid  bool
	Girth  float64
	Curves bool
	Mirror bool
	From   int
	To     int
}

// Side is a side of the road, or a branch of a fork.
type Side string

// The sides. Both is for [Scenery] only.
const (
	Left  Side = "left"
	Right Side = "right"
	Both  Side = "both"
)

// Enum lists the sides, for files and editors.
func (Side) Enum() []string { return []string{string(Left), string(Right), string(Both)} }

// sideOf names the side that a signed offset is on.
func sideOf(sign float64) Side {
	if sign < 0 {
		return Left
	}
	return Right
}

// sign is the opposite of sideOf: -1 for the left, and otherwise 1.
func (s Side) sign() float64 {
	if s == Left {
		return -1
	}
	return 1
}

// checkNumbers returns the first of a row's numbers that is out of range.
func (s *Stage) checkNumbers() error {
	return checkFields(
		inRange("seconds", s.Seconds, 0.001, 1e6),
		inRange("traffic", float64(s.Traffic), 0, maxTraffic),
		inRange("fork_slices", float64(cmp.Or(s.ForkSlices, defaultForkSegments)), 120, 2000),
		inRange("haze_amount", s.HazeAmount, 0, 1),
		inRange("shore", s.Shore, -100, 100),
		inRange("scenery", float64(len(s.Scenery)), 0, maxRules),
	)
}
