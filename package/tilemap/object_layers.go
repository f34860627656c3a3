package tilemap

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// layerKey tells a map's layers apart, though Tiled lets them share a name.
type layerKey struct {
	name     string
	namesake int // how many layers behind it have that name
}

func keysOf(layers []Layer) []layerKey {
	keys := make([]layerKey, len(layers))
	counts := map[string]int{}
	for i := range layers {
		name := layers[i].Name
		keys[i] = layerKey{name: name, namesake: counts[name]}
		counts[name]++
	}
	return keys
}

// layersByKey returns pointers into layers.
func layersByKey(layers []Layer) map[layerKey]*Layer {
	byKey := make(map[layerKey]*Layer, len(layers))
	for i, key := range keysOf(layers) {
		byKey[key] = &layers[i]
	}
	return byKey
}

// layerVisibility is whether a layer was hidden when its objects last followed it.
type layerVisibility struct {
	key    layerKey
	hidden bool
}

func visibilityOf(layers []Layer) []layerVisibility {
	visibility := make([]layerVisibility, len(layers))
	for i, key := range keysOf(layers) {
		visibility[i] = layerVisibility{key: key, hidden: layers[i].Hidden}
	}
	return visibility
}

// SetHidden hides or shows a layer, with the entities that were made from its objects.
func (s *System) SetHidden(e ecs.Entity, layer string, hidden bool) error {
	m, err := s.needMap(e)
	if err != nil {
		return err
	}
	l, err := m.needLayer(layer)
	if err != nil {
		return err
	}
	l.Hidden = hidden
	s.followVisibility(m, true)
	return nil
}

// followAllVisibility has objects follow a layer's Hidden however it was written. It runs before the frame is drawn.
func (s *System) followAllVisibility(float64) {
	for _, row := range s.mapQuery.All() {
		s.followVisibility(row.A, true)
	}
}

// followVisibility hides or shows the objects of each layer whose Hidden has changed. Without hidePrefabs, those stay in view.
func (s *System) followVisibility(m *Map, hidePrefabs bool) {
	built := m.built
	if s.renderer == nil || built == nil || built.source == nil {
		return
	}
	isSame := func(before layerVisibility, l Layer) bool {
		return before.key.name == l.Name && before.hidden == l.Hidden
	}
	if slices.EqualFunc(built.visibility, m.Layers, isSame) {
		return
	}
	layers := layersByKey(m.Layers)
	nowHidden := map[layerKey]bool{} // only those that have changed
	for _, before := range built.visibility {
		if l := layers[before.key]; l != nil && l.Hidden != before.hidden {
			nowHidden[before.key] = l.Hidden
		}
	}
	built.visibility = visibilityOf(m.Layers)
	for _, e := range built.spawned {
		object := s.objects.Get(e)
		if object == nil {
			continue
		}
		hidden, changed := nowHidden[object.layerKey()]
		if spared := hidden && !hidePrefabs && m.prefabOf(object) != ""; changed && !spared {
			s.setHiddenByLayer(e, object, hidden)
		}
	}
}

// setHiddenByLayer hides an object with its layer, or shows it again. One that is hidden for a reason of its own stays so.
func (s *System) setHiddenByLayer(e ecs.Entity, object *Object, hidden bool) {
	if object.hiddenByLayer == hidden || (hidden && s.isHidden(e, object)) {
		return
	}
	object.hiddenByLayer = hidden
	s.renderer.SetHidden(e, hidden)
}
