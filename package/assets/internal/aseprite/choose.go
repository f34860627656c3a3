package aseprite

import (
	"fmt"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Choose changes which layers are drawn. Each choice is the name of a layer or a group, or its path, as in "arms/left".
// If there are any, only those are drawn, even if they were saved hidden; inside a chosen group, layers stay as they were saved.
// A choice that starts with "-" hides the layer instead.
func (s *Sprite) Choose(choices []string) error {
	var shown, hidden []*layer
	for _, choice := range choices {
		name, hides := strings.CutPrefix(strings.TrimSpace(choice), "-")
		found := s.layersNamed(name)
		switch {
		case len(found) == 0:
			return fmt.Errorf("unknown layer %q%s", name, plaindata.Hint(name, s.layerNames()))
		case hides:
			hidden = append(hidden, found...)
		default:
			shown = append(shown, found...)
		}
	}
	if len(shown) > 0 {
		s.showOnly(shown)
	}
	for _, l := range hidden {
		l.isVisible = false
	}
	return nil
}

func (s *Sprite) showOnly(chosen []*layer) {
	inChoice := map[*layer]bool{}
	for _, l := range chosen {
		inChoice[l] = true
	}
	for _, l := range s.layers { // a group comes before its layers
		inChoice[l] = inChoice[l] || inChoice[l.parent]
		l.isVisible = l.isVisible && inChoice[l]
	}
	for _, l := range chosen {
		for ; l != nil; l = l.parent {
			l.isVisible = true
		}
	}
}

func (s *Sprite) layersNamed(path string) (found []*layer) {
	for _, l := range s.layers {
		if l.goesBy(path) {
			found = append(found, l)
		}
	}
	return found
}

// goesBy reports whether a path is the layer's name, with any number of its groups' names before it.
func (l *layer) goesBy(path string) bool {
	groups, isInGroup := strings.CutSuffix(path, "/"+l.name)
	return path == l.name || (isInGroup && l.parent != nil && l.parent.goesBy(groups))
}

func (s *Sprite) layerNames() []string {
	names := make([]string, len(s.layers))
	for i, l := range s.layers {
		names[i] = l.name
	}
	return names
}
