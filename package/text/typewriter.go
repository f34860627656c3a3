package text

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Typed is emitted to a label's entity, once, when its typewriter has shown the last grapheme.
var Typed = pack.NewHook[ecs.Entity]("text.Typed")

// typewriter is how far a label has been typed.
type typewriter struct {
	text, key string  // what is being typed
	shown     float64 // graphemes
	skipped   bool    // all of it shows, whatever its length in another language
	announced bool    // Typed has been emitted
}

// progress returns the typewriter, or a new one if the label has been given other words since.
func (l *Label) progress() typewriter {
	if l.typing.text != l.Text || l.typing.key != l.Key {
		return typewriter{text: l.Text, key: l.Key}
	}
	return l.typing
}

// untyped returns how many graphemes the typewriter has still to show.
func (l *Label) untyped(layout *Layout) int {
	typing := l.progress()
	if l.Speed <= 0 || typing.skipped {
		return 0
	}
	const rounding = 1e-9 // sixty sixtieths must come to one
	return layout.graphemes - int(min(typing.shown+rounding, float64(layout.graphemes)))
}

// Typing reports whether an entity has a label that its typewriter has not finished.
func (s *System) Typing(e ecs.Entity) bool {
	l := s.labels.Get(e)
	if l == nil {
		return false
	}
	layout, err := s.Layout(s.contentOf(l), &l.Style)
	return err == nil && l.untyped(layout) > 0
}

// Skip shows all of an entity's label at once, if it has one. [Typed] follows as the typewriter next runs.
func (s *System) Skip(e ecs.Entity) {
	if l := s.labels.Get(e); l != nil {
		l.typing = l.progress()
		l.typing.skipped = true
	}
}

// Retype starts the typewriter of an entity's label again, if it has one.
func (s *System) Retype(e ecs.Entity) {
	if l := s.labels.Get(e); l != nil {
		l.typing = typewriter{}
	}
}

// typist returns the system that advances the typewriters of one kind of time.
func (s *System) typist(labels *ecs.Query1[Label], realTime bool) func(dt float64) {
	return pack.InOrder(s.host, labels.All(), func(e ecs.Entity, row ecs.Row1[Label], dt float64) {
		if row.A.Speed > 0 && row.A.RealTime == realTime && !row.A.progress().announced {
			s.advance(e, dt)
		}
	})
}

func (s *System) advance(e ecs.Entity, dt float64) {
	l := s.labels.Get(e) // an earlier label's listener may have removed it
	if l == nil {
		return
	}
	l.typing = l.progress()
	l.typing.shown = min(l.typing.shown+float64(min(l.Speed, maxBytes/pack.FixedStep)*dt), maxBytes)
	if !s.Typing(e) {
		l.typing.skipped = true
		l.typing.announced = true
		Typed.EmitTo(s.host, e, e)
	}
}
