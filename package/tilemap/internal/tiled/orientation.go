package tiled

import (
	"errors"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/script/plaindata"
)

// readOrientation checks how a map's cells are laid out, and copies that to out.
func (def *mapFile) readOrientation(out *Map) error {
	switch def.Orientation {
	case "":
		return errors.New(`this is no Tiled map: it has no "orientation" (an LDtk project that is saved as .json needs a level)`)
	case "orthogonal":
		return nil
	case "isometric":
		out.Orientation = def.Orientation
		return nil
	case "staggered", "hexagonal":
		out.Orientation = def.Orientation
		return def.readStagger(out)
	}
	return plaindata.At("orientation",
		fmt.Errorf("the map is %s, and only orthogonal, isometric, staggered and hexagonal maps are read", def.Orientation))
}

func (def *mapFile) readStagger(out *Map) error {
	if def.Staggeraxis != "" && def.Staggeraxis != "x" && def.Staggeraxis != "y" {
		return plaindata.At("staggeraxis", plaindata.Mismatch(`"x" or "y"`, def.Staggeraxis))
	}
	if def.Staggerindex != "" && def.Staggerindex != "odd" && def.Staggerindex != "even" {
		return plaindata.At("staggerindex", plaindata.Mismatch(`"odd" or "even"`, def.Staggerindex))
	}
	out.StaggerX = def.Staggeraxis == "x"
	out.StaggerEven = def.Staggerindex == "even"
	if def.Orientation == "hexagonal" {
		out.HexSide = float64(def.Hexsidelength)
	}
	return nil
}

// CellSize returns the size of the box around a cell. The editor shifts staggered cells by whole pixels, so their box
// may be a pixel smaller than the map's tiles.
func (m *Map) CellSize() Point {
	if m.Orientation != "staggered" && m.Orientation != "hexagonal" {
		return Point{X: m.TileWidth, Y: m.TileHeight}
	}
	// A box is its straight side, if it has one on that axis, between two equal parts.
	whole := func(length, side float64) float64 { return length - math.Mod(math.Abs(length-side), 2) }
	if m.StaggerX {
		return Point{X: whole(m.TileWidth, m.HexSide), Y: whole(m.TileHeight, 0)}
	}
	return Point{X: whole(m.TileWidth, 0), Y: whole(m.TileHeight, m.HexSide)}
}

// Slant takes a distance on isometric ground to the screen. It is where one pixel along the ground's x goes, and the
// ground's y is the mirror of that. The zero value changes nothing.
type Slant Point

// Apply returns how far a distance on the ground is on the screen.
func (s Slant) Apply(p Point) Point {
	if s == (Slant{}) {
		return p
	}
	return Point{X: float64((p.X - p.Y) * s.X), Y: float64((p.X + p.Y) * s.Y)}
}

// layOnGround moves an object from isometric ground, on which both sides of a cell are its height long, to the screen.
// top is where the ground's (0, 0) is. Tiles and texts stand upright, and the other shapes lie flat.
func (o *Object) layOnGround(cell, top Point) {
	slant := Slant{X: cell.X / cell.Y / 2, Y: 0.5}
	fromTop := slant.Apply(o.Position)
	o.Position = Point{X: top.X + fromTop.X, Y: top.Y + fromTop.Y}
	flat := o.Points[:0:0]
	for _, p := range o.Points {
		flat = append(flat, slant.Apply(p))
	}
	o.Points = flat
	if o.Shape != "tile" && o.Shape != "text" && o.Size != (Point{}) {
		o.Slant = slant
	}
}
