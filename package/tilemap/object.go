package tilemap

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Object is on each entity that was made from an object of a Tiled map, an entity of an LDtk level, or a map of a world.
type Object struct {
	ID         int `doc:"Tiled's id, which properties of type object refer to."`
	Class      string
	Layer      string
	Shape      string     `doc:"rectangle, ellipse, capsule, point, polygon, polyline, text or tile."`
	Size       pack.Vec   `doc:"Around the entity's position."`
	Points     []pack.Vec `doc:"Of a polygon or a polyline, from the entity's position. In an isometric map, of any flat shape."`
	Tile       Tile
	Text       string
	Properties Properties `doc:"Its own, over its template's, over its tile's."`

	namesake      int       // of its layer: see layerKey
	hiddenByLayer bool      // so showing the layer shows it
	look          *textLook // nil unless it is drawn as a text
}

func (o *Object) layerKey() layerKey { return layerKey{name: o.Layer, namesake: o.namesake} }

func (s *System) installObjects() {
	s.objectQuery = ecs.NewQuery1[Object](s.host.World())
	s.objects = pack.Register(s.host, pack.Component[Object]{
		Key: "map_object", Doc: "What a Tiled map or an LDtk level says of the object that the entity was made from.",
	})
}

// objectToLayer takes a point of an object's own space, which starts at its top left, to its layer's.
func objectToLayer(o *tiled.Object, p pack.Vec) pack.Vec {
	return pack.Vec(o.Slant.Apply(tiled.Point(p))).Add(pack.Vec(o.Corner)).Rotate(o.Rotation).Add(pack.Vec(o.Position))
}

// objectBounds returns the upright rectangle around an object, in its layer's space.
func objectBounds(o *tiled.Object) pack.Rect {
	points := o.Points
	if len(points) == 0 { // it is no polygon or polyline, so take its four corners
		points = []tiled.Point{{}, {X: o.Size.X}, o.Size, {Y: o.Size.Y}}
	}
	placed := make([]pack.Vec, len(points))
	for i, p := range points {
		placed[i] = objectToLayer(o, pack.Vec(p))
	}
	return polygon.Bounds(placed...)
}

// objectLayer is a layer whose objects are being planned.
type objectLayer struct {
	*Layer
	namesake  int        // see layerKey
	scrolls   bool       // its objects take its parallax
	worldSize *worldSize // of the members of a world that have been spawned so far
}

// planObjects plans an entity for each object of the map's Tiled file, whose layers the map must have by now.
func (s *System) planObjects(m *Map) (spawns []plannedSpawn, err error) {
	if err := m.checkPrefabNames(); err != nil {
		return nil, err
	}
	keys := keysOf(m.Layers)
	for i, source := range m.built.source.Layers {
		in := objectLayer{Layer: &m.Layers[i], namesake: keys[i].namesake, scrolls: s.objectsScroll(m, &m.Layers[i])}
		in.worldSize = &worldSize{}
		for _, o := range source.Objects {
			planned, err := s.planObject(m, in, o)
			if err != nil {
				return nil, fmt.Errorf("layer %q: %s: %w", source.Name, m.describe(&o), err)
			}
			spawns = append(spawns, planned)
		}
	}
	return spawns, nil
}

// planObject plans an object's entity. Unless a prefab stands for it, it also gets its wall and its sprite, if any.
func (s *System) planObject(m *Map, in objectLayer, o tiled.Object) (plannedSpawn, error) {
	if o.Member != nil {
		return s.planMember(m, in, o), nil
	}
	l := in.Layer
	properties := Properties(o.Properties)
	if err := properties.checkTypes("solid", "one_way", "prefab"); err != nil {
		return plannedSpawn{}, err
	}
	if err := m.built.table.check(Tile(o.Tile)); err != nil {
		return plannedSpawn{}, err
	}
	object := objectOf(in, &o)
	var parts []pack.Part
	var data any = map[string]any{} // an entity as in a scene file, or a prefab's path
	prefab := m.prefabOf(&object)
	if prefab != "" {
		data = prefab
	} else {
		object.look = textLookOf(l, &o)
		object.hiddenByLayer = l.Hidden && !o.Hidden && (o.Shape == "tile" || o.Shape == "text" || o.Picture != nil)
		m.built.addWalls(l, &o)
		sprite, err := s.spriteParts(m, l, &o)
		if err != nil {
			return plannedSpawn{}, err
		}
		parts = sprite
	}
	parts = append(identityParts(object, o.Name), parts...)
	if len(o.Tags) > 0 {
		parts = append(parts, pack.Tags(o.Tags...))
	}
	factor := pack.V(1, 1)
	if in.scrolls {
		factor = *l.Parallax
		data = scrollingEntity(prefab, factor)
	}
	built := m.built
	center := objectToLayer(&o, pack.Vec(o.Size).Scale(0.5)).Add(l.Offset)
	z := l.Z
	spawn := func(owner ecs.Entity) (ecs.Entity, error) {
		world := s.transforms.World(owner)
		rotation := o.Rotation
		if mirrored := world.Scale.X*world.Scale.Y < 0; mirrored {
			rotation = -rotation
		}
		at := placement{position: world.Apply(center), scale: world.Scale, rotation: world.Rotation + rotation, z: world.Z + z}
		if in.scrolls { // the component counts from a view that is centred on the middle of the screen
			viewCenter := toLocal(&world, s.host.Size().Scale(0.5))
			at.position = world.Apply(center.Add(built.parallaxShift(viewCenter, factor)))
		}
		return s.host.SpawnData(data, append(parts, at)...)
	}
	return plannedSpawn{where: fmt.Sprintf("%s: layer %q: %s", m.Path, l.Name, m.describe(&o)), spawn: spawn}, nil
}

// describe names an object for an error, in terms that its editor can find it by.
func (m *Map) describe(o *tiled.Object) string {
	if m.isLDtkLevel() {
		return fmt.Sprintf("%s %q", o.Class, o.Name)
	}
	return fmt.Sprintf("object %d", o.ID)
}

// checkPrefabNames refuses a prefab for an entity that an LDtk project does not define. A Tiled map has no list of its classes.
func (m *Map) checkPrefabNames() error {
	if !m.isLDtkLevel() {
		return nil
	}
	known := m.built.source.Classes
	for _, name := range slices.Sorted(maps.Keys(m.Prefabs)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("prefabs: the project has no entity %q%s", name, plaindata.Hint(name, known))
		}
	}
	return nil
}

// prefabOf returns the prefab that stands for an object, or "".
func (m *Map) prefabOf(o *Object) string {
	return cmp.Or(o.Properties.Text("prefab"), string(m.Prefabs[o.Class]))
}

// objectOf returns an object's component.
func objectOf(in objectLayer, o *tiled.Object) Object {
	object := Object{
		ID: o.ID, Class: o.Class, Layer: in.Name, Shape: o.Shape, Size: pack.Vec(o.Size),
		Tile: Tile(o.Tile), Text: o.Text, Properties: maps.Clone(o.Properties), namesake: in.namesake,
	}
	for _, point := range o.Points {
		object.Points = append(object.Points, pack.Vec(point))
	}
	if o.Slant != (tiled.Slant{}) {
		object.Points = slantedOutline(*o)
		object.Size = polygon.Bounds(object.Points...).Size()
	}
	return object
}

// identityParts returns the parts that every object's entity gets: its [Object], its name, and its class as a tag.
func identityParts(object Object, name string) []pack.Part {
	parts := []pack.Part{pack.With(object)}
	if name != "" {
		parts = append(parts, pack.Name(name))
	}
	if object.Class != "" {
		parts = append(parts, pack.Tags(object.Class))
	}
	return parts
}

// pictureSize returns the size at which a tile object is drawn.
func pictureSize(o *tiled.Object) pack.Vec { return pack.Vec(o.Size).Sub(pack.Vec(o.Inset)) }

// faded returns a tint with an object's opacity. An opaque object keeps the zero colour, which stands for white.
func faded(tint pack.Color, o *tiled.Object) pack.Color {
	if o.Transparency == 0 {
		return tint
	}
	return cmp.Or(tint, pack.RGB(0xffffff)).Fade(1 - o.Transparency)
}

// slantedOutline returns the outline of a shape that lies on isometric ground, from its centre and before it is turned.
func slantedOutline(o tiled.Object) []pack.Vec {
	o.Rotation = 0
	center := objectToLayer(&o, pack.Vec(o.Size).Scale(0.5))
	return mapPoints(figureOf(&o).points, func(p pack.Vec) pack.Vec { return p.Sub(center) })
}

// spriteParts returns the parts that draw a tile object, or none for any other object.
// A sprite finds its image by name, so the tile is added to the library under one.
func (s *System) spriteParts(m *Map, l *Layer, o *tiled.Object) ([]pack.Part, error) {
	if o.Picture != nil {
		return s.pictureParts(l, o)
	}
	t := Tile(o.Tile)
	def := m.built.table.get(t)
	if s.renderer == nil || def == nil || def.image == nil {
		return nil, nil
	}
	name := fmt.Sprintf("%s/tile %d", m.Path, t.ID())
	s.library.Add(name, def.image)
	color := faded(l.tint(def.color), o)
	parts := []pack.Part{render.Sprite{Image: pack.Asset(name), Size: pictureSize(o), Color: color, FlipX: t&FlipX != 0, FlipY: t&FlipY != 0}}
	if style := (render.Style{Hidden: o.Hidden || l.invisible(), Blend: m.blendOf(l)}); style != (render.Style{}) {
		parts = append(parts, style)
	}
	if len(def.frames) == 0 {
		return parts, nil
	}
	if err := s.addTileClip(name, def.frames); err != nil {
		return nil, err
	}
	return append(parts, render.Animation{Clip: tileClip}), nil
}

const (
	// tileClip is the name of the clip that an animated tile object plays.
	tileClip = "tile"
	// minFrameSeconds is the shortest frame of a Tiled animation, whose times are in milliseconds.
	minFrameSeconds = 0.001
)

// addTileClip gives an image of the library the frames of a tile's animation, and a clip that plays them.
func (s *System) addTileClip(imageName string, frames []tileFrame) error {
	clip := assets.Clip{To: len(frames) - 1}
	start := 0.0
	for i, frame := range frames {
		s.library.AddFrame(imageName, strconv.Itoa(i), frame.image)
		clip.Durations = append(clip.Durations, max(frame.end-start, minFrameSeconds))
		start = frame.end
	}
	return s.library.AddClip(imageName, tileClip, clip)
}
