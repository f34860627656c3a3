package tilemap

import (
	"fmt"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// Object is on each entity that was made from an object of a Tiled map.
type Object struct {
	ID         int `doc:"Tiled's id, which properties of type object refer to."`
	Class      string
	Layer      string
	Shape      string     `doc:"rectangle, ellipse, capsule, point, polygon, polyline, text or tile."`
	Size       pack.Vec   `doc:"Around the entity's position."`
	Points     []pack.Vec `doc:"Of a polygon or a polyline, from the entity's position."`
	Tile       Tile
	Text       string
	Properties Properties `doc:"Its own, over its template's, over its tile's."`
}

func (s *System) installObjects() {
	pack.Register(s.host, pack.Component[Object]{Key: "map_object", Doc: "What a Tiled map says of the object that the entity was made from."})
}

// place takes a point of an object's own space to its layer's.
func place(o *tiled.Object, p pack.Vec) pack.Vec {
	return p.Add(pack.Vec(o.Corner)).Rotate(o.Rotation).Add(pack.Vec(o.Position))
}

func boundsOf(o *tiled.Object) pack.Rect {
	points := o.Points
	if len(points) == 0 {
		points = []tiled.Point{{}, {X: o.Size.X}, o.Size, {Y: o.Size.Y}}
	}
	placed := make([]pack.Vec, len(points))
	for i, p := range points {
		placed[i] = place(o, pack.Vec(p))
	}
	return around(placed...)
}

// objectSpawn plans an object's entity, and adds its wall if it blocks.
func (s *System) objectSpawn(m *Map, l *Layer, o tiled.Object) (spawn, error) {
	p := Properties(o.Properties)
	if err := p.checkReserved("solid", "one_way", "prefab"); err != nil {
		return spawn{}, err
	}
	if err := m.built.kinds.check(Tile(o.Tile)); err != nil {
		return spawn{}, err
	}
	object := Object{ID: o.ID, Class: o.Class, Layer: l.Name, Shape: o.Shape, Size: pack.Vec(o.Size), Tile: Tile(o.Tile), Text: o.Text, Properties: p}
	for _, point := range o.Points {
		object.Points = append(object.Points, pack.Vec(point))
	}
	parts := []pack.Part{pack.With(object)}
	if o.Name != "" {
		parts = append(parts, pack.Name(o.Name))
	}
	if o.Class != "" {
		parts = append(parts, pack.Tags(o.Class))
	}
	var base any = map[string]any{}
	if prefab := p.Text("prefab"); prefab != "" {
		base = prefab
	} else {
		m.built.addWall(l, &o)
		looks, err := s.objectLooks(m, l, &o)
		if err != nil {
			return spawn{}, err
		}
		parts = append(parts, looks...)
	}
	center, z := place(&o, object.Size.Scale(0.5)).Add(l.Offset), l.Z
	return spawn{fmt.Sprintf("%s: layer %q: object %d", m.Path, l.Name, o.ID), func(owner ecs.Entity) (ecs.Entity, error) {
		world, turn := s.transforms.World(owner), o.Rotation
		if world.Scale.X*world.Scale.Y < 0 { // a mirror turns the other way
			turn = -turn
		}
		return s.host.SpawnData(base, append(parts, placement{world.Apply(center), world.Scale, world.Rotation + turn, world.Z + z})...)
	}}, nil
}

func (b *built) addWall(l *Layer, o *tiled.Object) {
	p := Properties(o.Properties)
	oneWay := p.Bool("one_way") || l.OneWay && p["one_way"] == nil
	solid := p.Bool("solid") || l.Solid && p["solid"] == nil
	if bounds := boundsOf(o); (solid || oneWay) && !l.Ghost && bounds.W+bounds.H > 0 {
		b.walls = append(b.walls, wall{shifted(bounds, l.Offset), oneWay})
	}
}

// objectLooks returns the parts that draw a tile object. A sprite goes by a name, so the tile gets one.
func (s *System) objectLooks(m *Map, l *Layer, o *tiled.Object) ([]pack.Part, error) {
	t := Tile(o.Tile)
	k := m.built.kinds.get(t)
	if s.renderer == nil || k == nil || k.image == nil {
		return nil, nil
	}
	name := fmt.Sprintf("%s/tile %d", m.Path, t.ID())
	s.library.Add(name, k.image)
	parts := []pack.Part{render.Sprite{Image: pack.Asset(name), Size: pack.Vec(o.Size), Color: l.tint(k.color), FlipX: t&FlipX != 0, FlipY: t&FlipY != 0}}
	if o.Hidden || l.Hidden || l.Color != nil && l.Color.A == 0 {
		parts = append(parts, render.Style{Hidden: true})
	}
	if len(k.steps) == 0 {
		return parts, nil
	}
	var clip assets.Clip
	var start float64
	for i, next := range k.steps {
		s.library.AddFrame(name, strconv.Itoa(i), next.image)
		clip.Durations, start = append(clip.Durations, max(next.until-start, 0.001)), next.until
	}
	clip.To = len(k.steps) - 1
	return append(parts, render.Animation{Clip: "tile"}), s.library.AddClip(name, "tile", clip)
}
