package tilemap

import (
	"slices"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap/internal/grid"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// This file has the settings of a Tiled map that count only with [Map.EditorLook].

func colorOf(c tiled.Color) pack.Color { return pack.Color{R: c[0], G: c[1], B: c[2], A: c[3]} }

// drawOrder returns the order in which an orthogonal map's cells are drawn.
func (m *Map) drawOrder() grid.Order {
	if !m.EditorLook || m.built.source == nil {
		return grid.Order{}
	}
	order := m.built.source.RenderOrder
	return grid.Order{Leftward: strings.HasPrefix(order, "left"), Upward: strings.HasSuffix(order, "up")}
}

// drawBackground fills the map's bounds with its colour, behind all its layers. An infinite map fills the view.
func (m *Map) drawBackground(canvas render.Canvas, visible pack.Rect) {
	source := m.built.source
	if !m.EditorLook || source == nil || source.Background == (tiled.Color{}) {
		return
	}
	lowest := 0.0
	for i := range m.Layers {
		lowest = min(lowest, m.Layers[i].Z)
	}
	canvas.Z += lowest - layerStep
	area := visible
	if !source.Infinite {
		area = m.ownBounds()
	}
	canvas.Rect(area, colorOf(source.Background))
}

// blendOf returns a layer's blend mode. It is empty for the usual one, and for those that render lacks.
func (m *Map) blendOf(l *Layer) render.Blend {
	blend := render.Blend(l.mode)
	if m.EditorLook && (blend == render.BlendAdd || blend == render.BlendMultiply || blend == render.BlendScreen) {
		return blend
	}
	return ""
}

// parallaxKey is the component that scrolls an entity. It is named and not imported, because a dependency on its
// package would change the order in which the built-ins are installed.
const parallaxKey = "parallax"

// objectsScroll reports whether a layer's objects are given its parallax.
func (s *System) objectsScroll(m *Map, l *Layer) bool {
	isParallax := func(c pack.ComponentInfo) bool { return c.Key == parallaxKey }
	return m.EditorLook && l.Parallax != nil && slices.ContainsFunc(s.host.Components(), isParallax)
}

// scrollingEntity returns an entity, as in a scene file, that scrolls at a speed. prefab may be empty.
func scrollingEntity(prefab string, factor pack.Vec) map[string]any {
	components := map[string]any{"transform": map[string]any{}, parallaxKey: map[string]any{"factor": []any{factor.X, factor.Y}}}
	entity := map[string]any{"components": components}
	if prefab != "" {
		entity["prefab"] = prefab
	}
	return entity
}

// parallaxShift returns how far a layer is moved when the view is centred on a point, both in the map's space.
// The editor adds the map's parallax origin to the view's centre.
func (b *builtMap) parallaxShift(viewCenter, factor pack.Vec) pack.Vec {
	if b.source != nil {
		viewCenter = viewCenter.Add(pack.Vec(b.source.ParallaxOrigin))
	}
	return viewCenter.Mul(pack.V(1, 1).Sub(factor))
}
