package match

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// snapshot is what a client is sent, as JSON. It is the whole game, so a client can start from any one and
// skip as many as it likes.
type snapshot struct {
	You     int        `json:"you"`   // the ID of the receiver's ship
	Clock   float64    `json:"clock"` // seconds left in the round
	Field   [4]float64 `json:"field"` // x, y, width and height
	Pillars []disc     `json:"pillars"`
	Gems    []disc     `json:"gems"`
	Ships   []shipView `json:"ships"`
}

// disc is a pillar, a gem or the outline of a ship. A pillar has no ID.
type disc struct {
	ID     int     `json:"id,omitempty"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Radius float64 `json:"r"`
}

// shipView is what clients see of a ship.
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

// roundToHundredths keeps a number short in JSON.
func roundToHundredths(n float64) float64 { return math.Round(100*n) / 100 }

func discAt(id int, position pack.Vec, radius float64) disc {
	return disc{ID: id, X: roundToHundredths(position.X), Y: roundToHundredths(position.Y), Radius: radius}
}

// snapshot describes the game as it is now. The caller fills in You.
func (r *rules) snapshot() snapshot {
	area := field()
	state := snapshot{
		Clock: roundToHundredths(r.timeLeft),
		Field: [4]float64{area.X, area.Y, area.W, area.H},
		Gems:  []disc{}, // an empty list in JSON, not null
	}
	for _, pillar := range pillars() {
		state.Pillars = append(state.Pillars, discAt(0, pillar, pillarRadius))
	}
	for _, row := range r.gems.All() {
		state.Gems = append(state.Gems, discAt(row.A.id, row.A.position, gemRadius))
	}
	for _, s := range r.shipsByAge() {
		state.Ships = append(state.Ships, shipView{
			disc:    discAt(s.id, s.position, shipRadius),
			Name:    s.name,
			Color:   s.color,
			Bot:     s.isBot(),
			Angle:   roundToHundredths(math.Atan2(s.facing.Y, s.facing.X)),
			Score:   s.score,
			Ready:   roundToHundredths(1 - s.cooldownLeft/dashCooldown),
			Dashing: s.dashing(),
			Dazed:   s.dazed(),
		})
	}
	return state
}
