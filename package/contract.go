package pack

import "github.com/jengine-go/jengine/ecs"

// These contracts let packages work together without importing each other. All are optional.

// Shape is the outline of what an entity draws, in its own space: before its transform.
type Shape struct {
	Bounds Rect
	Round  bool // an ellipse inside Bounds
}

// Looks is the resource through which other packages read and fade what is drawn. render provides it.
type Looks interface {
	ShapeOf(e ecs.Entity) (Shape, bool)
	Opacity(e ecs.Entity) float64
	SetOpacity(e ecs.Entity, opacity float64)
	// Visible returns the part of the world that is on the screen.
	Visible() Rect
}

// Solid is one blocking cell of a grid, in world space.
type Solid struct {
	Bounds Rect
	OneWay bool       // blocks only what lands on it from above
	Entity ecs.Entity // the map that it belongs to
}

// SolidGrid is the resource through which physics finds the level's walls. tilemap provides it.
type SolidGrid interface {
	// AppendSolids appends the cells that overlap or touch an area, in a stable order.
	AppendSolids(into []Solid, area Rect) []Solid
}

// Asset is the path of a file under the project's assets folder. Editors offer a file for such a field.
type Asset string
