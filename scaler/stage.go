package scaler

import (
	"cmp"

	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
)

// Stage is a row of a stage table. Only ID, Seconds and Recipe are required.
type Stage struct {
	ID      string
	Name    string
	Seconds float64 `doc:"The clock, or on a route what the stage adds to it."`
	Recipe  Recipe
	Traffic int    `doc:"How many other cars are about at once, up to 64."`
	Theme   string `doc:"Passed on in the bag, for the game's backdrop."`

	Left       string `doc:"On a route, the id of the stage down the left branch. With only one of left and right there is no fork."`
	Right      string
	ForkSlices int `doc:"The fork's length, from 120 to 2000 segments. 0 means 300."`

	Scenery  []Scenery `doc:"Left out, the drive's props are scattered along the road."`
	Gate     string    `doc:"The art over the road at the start."`
	GoalGate string    `doc:"The art over the finish line."`
	ForkSign string    `doc:"The art between the branches. It is solid."`

	SRGB       bool       `json:"srgb" doc:"Decodes colours from sRGB before mixing them, so that gradients, haze and fades are in linear light."`
	Sky        pack.Color `doc:"A flat sky. With no sky colour at all, none is drawn."`
	SkyTop     pack.Color
	SkyMid     pack.Color
	SkyLow     pack.Color
	Haze       pack.Color `doc:"What distant things fade to. It defaults to the low sky."`
	HazeAmount float64    `doc:"From 0 to 1."`
	Light      pack.Color `doc:"Tints scenery and traffic."`
	Grass      pack.Color
	GrassAlt   pack.Color `doc:"Every other stripe. Each _alt defaults to a shade of its colour."`
	Road       pack.Color
	RoadAlt    pack.Color
	Rumble     pack.Color
	RumbleAlt  pack.Color
	Lane       pack.Color
	Verge      pack.Color `doc:"A band beside the road."`
	Water      pack.Color
	Shore      float64 `doc:"Where water starts, in half-widths from the road's centre; negative is left. 0 for none."`
	TunnelWall pack.Color
	TunnelRoof pack.Color
	TunnelLamp pack.Color
	TunnelRock pack.Color
}

// Scenery is a rule that plants one art along a stage, outside its tunnels.
type Scenery struct {
	Art    string
	Every  int     `doc:"Segments from one to the next. 0 means 20."`
	Offset float64 `doc:"Half-widths from the road's centre to the art's. 0 means 1.6."`
	Spread float64 `doc:"Up to this much further out, at random."`
	Side   Side    `doc:"Empty for both."`
	Width  float64 `doc:"In half-widths. 0 means 0.6."`
	Solid  bool
	Girth  float64 `doc:"The share of the width that is solid. 0 means 0.6."`
	Curves bool    `doc:"Only on the outside of bends of 2 or more, and mirrored. Draw the art pointing right."`
	Mirror bool    `doc:"Flips the art on the right of the road."`
	From   int     `doc:"The first segment."`
	To     int     `doc:"The segment to stop before. 0 for the stage's end."`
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

func sideOf(sign float64) Side {
	if sign < 0 {
		return Left
	}
	return Right
}

// checkNumbers returns the first of a row's numbers that is out of range.
func (s *Stage) checkNumbers() error {
	return checkFields(
		bound{"seconds", s.Seconds, 0.001, 1e6}, bound{"traffic", float64(s.Traffic), 0, maxTraffic},
		bound{"fork_slices", float64(cmp.Or(s.ForkSlices, forkSlices)), 120, 2000}, bound{"haze_amount", s.HazeAmount, 0, 1},
		bound{"shore", s.Shore, -100, 100}, bound{"scenery", float64(len(s.Scenery)), 0, maxRules},
	)
}

func checkFields(bounds ...bound) error {
	for _, b := range bounds {
		key := b.name
		b.name = "it"
		if err := b.check(); err != nil {
			return codec.At(key, err)
		}
	}
	return nil
}
