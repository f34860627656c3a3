package ui

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Of returns a part that is the box, with a child for each of some parts.
func (b Box) Of(children ...pack.Part) pack.Part { return With(b, childrenOf(children...)) }

// Column is a part that puts widgets under each other.
func Column(children ...pack.Part) pack.Part { return Box{}.Of(children...) }

// Row is a part that puts widgets beside each other.
func Row(children ...pack.Part) pack.Part { return Box{Layout: LayoutRow}.Of(children...) }

// Panel is a part that puts widgets under each other, on the skin "panel".
func Panel(children ...pack.Part) pack.Part { return Box{Skin: "panel"}.Of(children...) }

// Title is a part that shows a heading, in the skin "title".
func Title(words string) pack.Part { return With(Box{Skin: "title"}, Label{Text: words}) }

// With joins parts into one, so that they make one child. A nil one is left out.
//
//	With(Button{Label: "Quit"}, Box{Grow: 1}, pack.Name("Quit"))
func With(parts ...pack.Part) pack.Part {
	return partFunc(func(h *pack.Host, e ecs.Entity) {
		for _, part := range parts {
			if part != nil {
				part.AddTo(h, e)
			}
		}
	})
}

// childrenOf is a part that gives the entity a child for each of some parts. As in [With], a nil one is left out.
func childrenOf(children ...pack.Part) pack.Part {
	return partFunc(func(h *pack.Host, e ecs.Entity) {
		for _, child := range children {
			if child != nil {
				pack.Child(child).AddTo(h, e)
			}
		}
	})
}

type partFunc func(h *pack.Host, e ecs.Entity)

func (f partFunc) AddTo(h *pack.Host, e ecs.Entity) { f(h, e) }
