package tilemap

import "fmt"

func (s *System) installObjects() {}

func (s *System) addFile(m *Map, _ *built, _ bool) ([]spawn, error) {
	return nil, fmt.Errorf("%s: Tiled maps are not read", m.File)
}
