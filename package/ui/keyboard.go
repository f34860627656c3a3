package ui

import (
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
)

// padKey marks a part of the keyboard that a gamepad types on. That is a modal of ordinary buttons, under its field's entity.
type padKey struct {
	Field ecs.Entity
	Types string // or one of the keys below
}

// The keys that type no letter of their own. Their labels are in no one language.
const (
	shiftKey = "Aa"
	spaceKey = "__"
	eraseKey = "←"
	doneKey  = "OK"
)

const (
	padLetters     = "1234567890qwertyuiopasdfghjkl'zxcvbnm-.@"
	padKeysPerLine = 10
)

func (s *System) installKeyboard() {
	keys := ecs.StoreOf[padKey](s.host.World())
	pack.KeepComponent[padKey](s.host, "pad_key")
	Pressed.On(s.host, func(event Event) {
		if key := keys.Get(event.Entity); key != nil {
			s.pressPadKey(event.Entity, *key)
		}
	})
}

// openKeyboard opens a keyboard for a field.
func (s *System) openKeyboard(field ecs.Entity) {
	w := ecs.Get[Field](s.host.World(), field)
	if w == nil {
		return
	}
	key := func(types string) pack.Part {
		return With(Button{Label: types, Closes: types == doneKey}, Box{Grow: 1}, pack.With(padKey{Field: field, Types: types}))
	}
	var letters []pack.Part
	for _, letter := range padLetters {
		letters = append(letters, key(string(letter)))
	}
	const gap = 3
	s.host.Spawn(pack.Under(field), Modal{}, Box{Direction: text.LeftToRight, Z: s.topZ(), untranslated: true}.Of(
		With(Label{Text: w.shown(w.Text) + "|"}, Box{Skin: "field"}),
		Box{Layout: LayoutGrid, Columns: padKeysPerLine, Gap: gap}.Of(letters...),
		Box{Layout: LayoutRow, Gap: gap}.Of(key(shiftKey), key(spaceKey), key(eraseKey), key(doneKey)),
	))
}

// topZ returns the Z that puts a new box in front of all others.
func (s *System) topZ() (z float64) {
	for _, row := range s.all.All() {
		z = max(z, row.A.Z)
	}
	return z
}

func (s *System) pressPadKey(button ecs.Entity, key padKey) {
	h := s.host
	w := ecs.Get[Field](h.World(), key.Field)
	parts := h.Children(h.Parent(h.Parent(button))) // the text, the letters and the other keys
	if w == nil || len(parts) < 2 {
		return
	}
	before := w.Text
	switch key.Types {
	case doneKey:
		s.emit(Pressed, Event{Entity: key.Field, Text: w.Text})
	case shiftKey:
		s.switchCase(h.Children(parts[1]))
	case eraseKey:
		w.editor.fit(w.Text)
		w.Text = w.editor.erase(w.Text, false, false)
	case spaceKey:
		w.typeIn(" ")
	default:
		w.typeIn(key.Types)
	}
	if label := ecs.Get[Label](h.World(), parts[0]); label != nil && w.Text != before {
		label.Text = w.shown(w.Text) + "|"
		s.emit(Changed, Event{Entity: key.Field, Text: w.Text})
	}
}

// switchCase turns some keys to capitals, or back.
func (s *System) switchCase(letters []ecs.Entity) {
	for _, e := range letters {
		key, button := ecs.Get[padKey](s.host.World(), e), ecs.Get[Button](s.host.World(), e)
		if key == nil || button == nil {
			continue
		}
		if upper := strings.ToUpper(key.Types); upper != key.Types {
			key.Types = upper
		} else {
			key.Types = strings.ToLower(key.Types)
		}
		button.Label = key.Types
	}
}
