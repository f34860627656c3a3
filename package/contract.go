package pack

import "github.com/jengine-go/jengine/ecs"

// These contracts let packages work together without importing each other. All are optional.

// Shape is the outline of what an entity draws, in its own space: before its transform.
type Shape struct {
	Bounds Rect
	Round  bool // an ellipse inside Bounds
	// Polygon is the corners of a shape that is one, or else nil. They are the component's own: read them at once, and do not
	// write to them. It is a pointer so that shapes can be compared.
	Polygon *[]Vec
}

// Looks is the resource through which other packages read and fade what is drawn. render provides it.
type Looks interface {
	// ShapeOf returns the outline of what an entity draws, and false if it draws nothing that has one.
	ShapeOf(e ecs.Entity) (Shape, bool)
	// Opacity returns an entity's own opacity, from 0 to 1.
	Opacity(e ecs.Entity) float64
	// SetOpacity sets an entity's own opacity.
	SetOpacity(e ecs.Entity, opacity float64)
	// Visible returns the part of the world that is on the screen.
	Visible() Rect
}

// SplitLooks is a [Looks] that may show several parts of the world at once, as a split screen does.
type SplitLooks interface {
	// AppendVisible appends the part of the world that each camera on the screen shows.
	AppendVisible(views []Rect) []Rect
}

// AppendVisible appends the part of the world that each camera on the screen shows. looks is nil if there is no renderer,
// and then that is the screen with its corner at (0, 0).
func AppendVisible(views []Rect, looks Looks, screen Vec) []Rect {
	switch looks := looks.(type) {
	case nil:
		return append(views, Rect{W: screen.X, H: screen.Y})
	case SplitLooks:
		return looks.AppendVisible(views)
	default:
		return append(views, looks.Visible())
	}
}

// Solid is one blocking cell of a grid, in world space.
type Solid struct {
	Bounds Rect
	OneWay bool       // blocks only what lands on it from above
	Entity ecs.Entity // the map that it belongs to
	// Hull is the part of Bounds that blocks, as for a slope. It is nil if all of it does.
	Hull *Hull
}

// Hull is a convex polygon inside a rectangle. Many solids share one, so it is never changed.
type Hull struct {
	// Points are from 3 to [MaxHullPoints] corners, clockwise on the screen. (0, 0) is the rectangle's top left,
	// and (1, 1) its bottom right.
	Points []Vec
}

// MaxHullPoints is the most corners that a [Hull] has.
const MaxHullPoints = 8

// AppendCorners appends the solid's corners in the world, clockwise on the screen.
func (s Solid) AppendCorners(into []Vec) []Vec {
	low, high := s.Bounds.Min(), s.Bounds.Max()
	if s.Hull == nil {
		return append(into, low, V(high.X, low.Y), high, V(low.X, high.Y))
	}
	for _, point := range s.Hull.Points {
		into = append(into, low.Add(point.Mul(s.Bounds.Size())))
	}
	return into
}

// SolidsChanged carries a part of the world in which a [SolidGrid]'s solids are changing: a cell or a layer was set, or a
// map was built or is going. A listener notes it, and looks again later. It is not emitted for a map that only moves,
// for Go code that writes to a map in place, or on [Restored].
var SolidsChanged = NewHook[Rect]("SolidsChanged")

// SolidGrid is the resource through which physics finds the level's walls. tilemap provides it.
type SolidGrid interface {
	// AppendSolids appends the cells that overlap or touch an area, in a stable order.
	AppendSolids(into []Solid, area Rect) []Solid
}

// StaticBodies is the resource through which other packages find the walls that are not tiles. physics provides it.
type StaticBodies interface {
	// OutlineStatic calls edge for each side of each static, solid body that meets an area. A body's sides go clockwise.
	OutlineStatic(area Rect, edge func(from, to Vec))
}

// SolidIndex is an optional resource beside [SolidGrid]. It gives the same solids, but remembers where each map is, so
// that a search costs no more among many maps than among few. It sees a map move only once it is told.
type SolidIndex interface {
	SolidGrid
	// Moved says that an entity, which need not have a map, is in a new place.
	Moved(e ecs.Entity)
	// AllMayHaveMoved has the next search look up where every map is.
	AllMayHaveMoved()
}

// Asset is the path of a file under the project's assets folder. Editors offer a file for such a field.
type Asset string
