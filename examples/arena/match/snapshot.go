package match

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// snapshot is the whole game, so a client can start from any one and skip as many as it likes.
type snapshot struct {
	You     int        `json:"you"`
	Clock   float64    `json:"clock"`
	Field   [4]float64 `json:"field"`
	Pillars []disc     `json:"pillars"`
	Gems    []disc     `json:"gems"`
	Ships   []shipView `json:"ships"`
}

type disc struct {
	ID     int     `json:"id,omitempty"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Radius float64 `json:"r"`
}

type shipView struct {
	disc
	Name    string  `json:"name"`
	Color   int     `json:"color"`
	Bot     bool    `json:"bot"`
	Angle   float64 `json:"angle"` // radians
	Score   int     `json:"score"`
	Ready   float64 `json:"ready"` // 1 when it can dash
	Dashing bool    `json:"dashing"`
	Dazed   bool    `json:"dazed"`
}

func short(n float64) float64 { return math.Round(100*n) / 100 }

func discAt(id int, at pack.Vec, radius float64) disc {
	return disc{id, short(at.X), short(at.Y), radius}
}

func (r *rules) snapshot() snapshot {
	f := field()
	state := snapshot{Clock: short(r.clock), Field: [4]float64{f.X, f.Y, f.W, f.H}, Gems: []disc{}}
	for _, pillar := range pillars() {
		state.Pillars = append(state.Pillars, discAt(0, pillar, pillarRadius))
	}
	for _, row := range r.gems.All() {
		state.Gems = append(state.Gems, discAt(row.A.id, row.A.at, gemRadius))
	}
	for _, s := range r.roster() {
		state.Ships = append(state.Ships, shipView{
			disc: discAt(s.id, s.at, shipRadius), Name: s.name, Color: s.color, Bot: s.seat == nil,
			Angle: short(math.Atan2(s.facing.Y, s.facing.X)), Score: s.score, Ready: short(1 - s.charge/dashRest),
			Dashing: s.dashing(), Dazed: s.daze > 0,
		})
	}
	return state
}
