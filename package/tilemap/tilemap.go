package tilemap

import (
	"weak"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap/internal/ldtk"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-tilemap"

// System is the package's Go API. Its methods take the entity that has the [Map].
type System struct {
	host          *pack.Host
	transforms    *transform.System
	library       *assets.Library  // may be nil
	renderer      *render.Renderer // may be nil
	maps          *ecs.Store[Map]
	mapQuery      *ecs.Query1[Map]
	objects       *ecs.Store[Object]
	objectQuery   *ecs.Query1[Object]
	addedInLoop   map[ecs.Entity]bool // gained a map inside a loop over entities, which may still be running
	index         *mapIndex
	history       history
	cutCache      map[cutKey][]*assets.Image
	projects      map[string]*ldtk.Project              // that have been read, by path
	sharedTiles   map[placedKey]placedTiles             // of the worlds' maps that have been built in this frame
	keyedFrom     map[string]weak.Pointer[assets.Image] // what each image with a see-through colour was copied from
	scratchSolids []pack.Solid                          // kept between calls of SolidAt only to reuse its memory
	scratchPoints []pack.Vec                            // likewise, between the polygons that are drawn
	scratchStamps []int32                               // likewise, between the layers of an LDtk level
	scratchCanvas render.Canvas                         // of the text that is being drawn
}

// From returns the engine's tilemap system, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Layers of tiles, levels as text, and maps from Tiled and LDtk.",
		Dependencies: []string{transform.Name}, Optional: []string{assets.Name, render.Name},
	}, install)
}

func install(h *pack.Host) error {
	s := &System{
		host: h, transforms: transform.From(h), library: assets.From(h), renderer: render.From(h),
		mapQuery: ecs.NewQuery1[Map](h.World()), cutCache: map[cutKey][]*assets.Image{},
		keyedFrom: map[string]weak.Pointer[assets.Image]{}, projects: map[string]*ldtk.Project{},
		sharedTiles: map[placedKey]placedTiles{},
	}
	s.maps = pack.Register(h, pack.Component[Map]{
		Key: "tilemap", Doc: "Layers of tiles, from lists, from text, or from Tiled or LDtk.",
		OnAdd: func(e ecs.Entity, m *Map) error {
			if s.isFromSave(m) {
				return s.resume(e, m)
			}
			if m.built != nil && m.built.owner == e { // needMap has built it already
				return nil
			}
			m.built = nil // it may have been copied from another entity's map
			return s.build(e, m)
		},
		OnChange: s.build,
		OnRemove: func(e ecs.Entity, m *Map) {
			s.solidsChanged(e, m)
			s.destroySpawned(m.built)
		},
	})
	s.history.keep(h)
	s.trackAddedInLoops()
	s.index = newMapIndex(s)
	s.installObjects()
	if s.renderer != nil {
		pack.Render.On(h, s.draw)
		h.System("tilemap", pack.PhasePreRender, 0, s.followAllVisibility)
	}
	pack.FileSaved.On(h, s.fileSaved)
	pack.FrameEnd.On(h, func(float64) { clear(s.sharedTiles) })
	s.registerCommands()
	pack.Provide(h, s)
	pack.Provide[pack.SolidGrid](h, s)
	pack.Provide[pack.SolidIndex](h, s.index)
	return nil
}

// needMap returns the entity's map. It builds one that is asked for before its own OnAdd, as by another
// component of the same scene.
func (s *System) needMap(e ecs.Entity) (*Map, error) {
	m, err := pack.Need[Map](s.host, e)
	if err == nil && s.isFromSave(m) {
		err = s.resume(e, m)
	}
	if err != nil || m.built != nil {
		return m, err
	}
	if err := s.build(e, m); err != nil {
		return nil, err
	}
	return pack.Need[Map](s.host, e)
}
