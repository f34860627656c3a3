package ui

import (
	"errors"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// kind describes a component of this package, and the command that makes an entity with it.
type kind[T any] struct {
	name, doc string
	check     func(*T) error                      // may be nil
	onAdd     func(ecs.Entity, *T) error          // may be nil; runs in place of check as the component is added
	listen    func(ecs.Entity, script.Func) error // takes the command's function; nil if it has none
}

// register registers a component that gives its entity a box, and its command.
func register[T any](s *System, k kind[T]) *ecs.Store[T] {
	component := pack.Component[T]{Key: "ui_" + k.name, Doc: k.doc, OnAdd: k.onAdd}
	if k.check != nil {
		component.CheckChange = func(_ ecs.Entity, value *T) error { return k.check(value) }
	}
	if k.onAdd == nil {
		component.OnAdd = component.CheckChange
	}
	store := pack.Register(s.host, component)
	store.OnAdd(func(e ecs.Entity) {
		if !s.boxes.Has(e) {
			s.boxes.Set(e, Box{})
		}
	})
	registerMaker(s, k)
	return store
}

var errTwoWidgets = errors.New("the entity has another widget too, and can show only one: make each a child of a box, such as a panel")

// countWidgets returns how many kinds of widget an entity has.
func (s *System) countWidgets(e ecs.Entity) int {
	count := 0
	for _, get := range s.kinds {
		if get(e) != nil {
			count++
		}
	}
	return count
}

// registerWidget is register for a component that is a widget, of which an entity may have one.
func registerWidget[T any, P interface {
	*T
	widget
}](s *System, k kind[T]) {
	k.onAdd = func(e ecs.Entity, value *T) error {
		if s.countWidgets(e) > 1 {
			return errTwoWidgets
		}
		if k.check == nil {
			return nil
		}
		return k.check(value)
	}
	store := register(s, k)
	s.kinds = append(s.kinds, func(e ecs.Entity) widget {
		if found := store.Get(e); found != nil {
			return P(found)
		}
		return nil
	})
}

func (s *System) registerComponents() {
	h := s.host
	s.boxes = pack.Register(h, pack.Component[Box]{
		Key: "ui_box", Doc: "Places a widget, and arranges those among its children.", OnAdd: s.checkBox, CheckChange: s.checkBox,
	})
	s.boxes.OnAdd(func(e ecs.Entity) {
		s.added++
		s.boxes.Get(e).added = s.added
	})
	s.rows = ecs.StoreOf[listRow](h.World())
	pack.KeepComponent[listRow](h, "list_row")
	s.installKeyboard()

	checkImage := func(w *Image) error {
		_, err := w.find(s)
		return err
	}
	registerWidget(s, kind[Label]{name: "label", doc: "Shows words."})
	registerWidget(s, kind[Image]{name: "image", doc: "Shows an image.", check: checkImage})
	registerWidget(s, kind[Progress]{name: "progress", doc: "Shows how far something has come."})
	registerWidget(s, kind[Scroll]{name: "scroll", doc: "Shows a part of its children."})
	registerWidget(s, kind[Stick]{name: "stick", doc: "A stick for a touch screen."})
	registerWidget(s, kind[TouchButton]{name: "touch_button", doc: "A button for a touch screen, which holds an action down."})
	registerWidget(s, kind[Button]{name: "button", doc: "A button. fn(e) hears a press.", listen: s.onPress})
	registerWidget(s, kind[Toggle]{name: "toggle", doc: "A switch. fn(e, on) hears a change.", listen: s.onChange})
	registerWidget(s, kind[Slider]{
		name: "slider", doc: "Picks a number. fn(e, value) hears a change.", check: (*Slider).check, listen: s.onChange,
	})
	registerWidget(s, kind[Radio]{
		name: "radio", doc: "Shows options, of which one is chosen. fn(e, index, option) hears a change.",
		check: (*Radio).check, listen: s.onChange,
	})
	registerWidget(s, kind[Dropdown]{
		name: "dropdown", doc: "Opens to show its options. fn(e, index, option) hears a change.", check: (*Dropdown).check, listen: s.onChange,
	})
	registerWidget(s, kind[Tabs]{
		name: "tabs", doc: "Shows one of its children at a time. fn(e, index, title) hears a change.", check: (*Tabs).check, listen: s.onChange,
	})
	registerWidget(s, kind[List]{
		name: "list", doc: "A scrolling list of any length. fn(e, index, item) hears a row being pressed.",
		check: (*List).check, listen: s.onPress,
	})
	registerWidget(s, kind[Field]{
		name: "field", doc: "A line of text to edit. fn(e, text) hears a change.", check: (*Field).check, listen: s.onChange,
	})
	registerWidget(s, kind[Dialogue]{
		name: "dialogue", doc: "Types out speech, and may offer choices. fn(e, choice) hears it close.",
		check: (*Dialogue).check, listen: s.onClose,
	})
	registerWidget(s, kind[Binding]{
		name: "binding", doc: "Lets the player change an action's buttons. fn(e, button) hears a change.",
		check: s.checkBinding, listen: s.onChange,
	})
	register(s, kind[Controls]{
		name: "controls", doc: "A binding for each action. fn(e, button) hears a change.", onAdd: s.fillControls, listen: s.onChange,
	})
	s.modals = register(s, kind[Modal]{
		name: "modal", doc: "Goes over all else, and takes all input. fn(e, choice) hears it close.", listen: s.onClose,
	})
	s.drags = register(s, kind[Drag]{name: "drag", doc: "Can be carried to a drop."})
	s.drops = register(s, kind[Drop]{name: "drop", doc: "Takes what is carried to it. fn(e, item) hears that.", listen: s.onDrop})
}
