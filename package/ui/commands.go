package ui

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (s *System) commands() *script.Group { return s.host.Commands().Namespace("UI", "ui_") }

// spawn makes an entity for a script. Its mistakes are the call's, so they are checked first.
func (s *System) spawn(parent ecs.Entity, box Box, parts ...pack.Part) (ecs.Entity, error) {
	if err := s.checkBox(0, &box); err != nil {
		return 0, err
	}
	if parent != 0 {
		if err := s.host.Check(parent); err != nil {
			return 0, err
		}
		parts = append(parts, pack.Under(parent))
	}
	return s.host.Spawn(With(parts...), box), nil
}

// listen has a script's function hear a hook for an entity, with more arguments if args is not nil.
func (s *System) listen(hook pack.Hook[Event], e ecs.Entity, fn script.Func, args func(Event) []any) {
	owner, call := s.host.Callback(fn)
	hook.OnEntity(owner, e, func(event Event) {
		all := []any{event.Entity}
		if args != nil {
			all = append(all, args(event)...)
		}
		call(all...)
	})
}

// registerMaker registers the command that makes an entity with a component.
func registerMaker[T any](s *System, k kind[T]) {
	spawn := func(parent ecs.Entity, value T, box Box) (ecs.Entity, error) {
		if k.check != nil {
			if err := k.check(&value); err != nil {
				return 0, err
			}
		}
		return s.spawn(parent, box, pack.With(value))
	}
	if k.hook == nil {
		script.Query3(s.commands(), k.name+"(parent?, fields?, box?)", k.doc, spawn)
		return
	}
	script.Query4(s.commands(), k.name+"(parent?, fields?, fn?, box?)", k.doc,
		func(parent ecs.Entity, value T, fn script.Func, box Box) (ecs.Entity, error) {
			e, err := spawn(parent, value, box)
			if e != 0 && fn != nil {
				s.listen(*k.hook, e, fn, k.args)
			}
			return e, err
		})
}

// valuesOf returns what a script hears of a widget's press or change.
func (s *System) valuesOf(event Event) []any {
	switch s.widgetOf(event.Entity).(type) {
	case *Button:
		return nil
	case *Toggle:
		return []any{event.On}
	case *Slider:
		return []any{event.Value}
	case chooser:
		return []any{event.Index, event.Text}
	}
	return []any{event.Text}
}

func (s *System) registerCommands() {
	group := s.commands()
	script.Query2(group, "box(parent?, box?)",
		"Makes a box, on the screen or in another. Like each call that makes a widget, it returns the entity.",
		func(parent ecs.Entity, box Box) (ecs.Entity, error) { return s.spawn(parent, box) })
	script.Query4(group, "ask(question, choices, fn?, box?)", "Opens a modal. fn(e, choice) hears the answer, from 0, or -1.",
		func(question string, choices []string, fn script.Func, box Box) (ecs.Entity, error) {
			box.Max = cmp.Or(box.Max, pack.V(askWidth, 0))
			e, err := s.spawn(0, box, Ask(question, choices, nil))
			if e != 0 && fn != nil {
				s.listen(Closed, e, fn, func(event Event) []any { return []any{event.Index} })
			}
			return e, err
		})
	s.registerListeners(group)
	script.Query1(group, "find(label)", "The shown widget with a label, if any.", func(label string) (*ecs.Entity, error) {
		return orNothing(s.Find(label)), nil
	})
	script.Command1(group, "press(label)", "Presses the button or toggle with a label, as a player would.", s.Press)
	script.Query0(group, "focus()", "The widget that keys and gamepads work, if any.",
		func() (*ecs.Entity, error) { return orNothing(s.focus), nil })
	script.Command1(group, "set_focus(e)", "Gives a widget the focus, and scrolls to it.", s.SetFocus)
	script.Query1(group, "area(e)", "Where a widget is on the screen.",
		func(e ecs.Entity) (pack.Rect, error) { return s.Area(e), s.host.Check(e) })
	script.Command1(group, "refresh(list)", "Has a list ask for its rows again.", s.Refresh)
	script.Command1(group, "set_theme(theme)", "Changes the theme to that in a file, or with an empty name to the default.",
		func(name pack.Asset) error {
			_, err := s.themeNamed(name)
			if err == nil {
				s.Theme = name
			}
			return err
		})
}

func (s *System) registerListeners(group *script.Group) {
	listener := func(hook pack.Hook[Event], args func(Event) []any) func(ecs.Entity, script.Func) error {
		return func(e ecs.Entity, fn script.Func) error {
			_, err := pack.Need[Box](s.host, e)
			if err == nil {
				s.listen(hook, e, fn, args)
			}
			return err
		}
	}
	script.Command2(group, "on_press(e, fn)", "Calls fn(e) for a button, fn(e, index, item) for a list, or fn(e, text) for Enter in a field.",
		listener(Pressed, s.valuesOf))
	script.Command2(group, "on_change(e, fn)", "Calls fn(e, value), or fn(e, index, option), when the player changes a widget.",
		listener(Changed, s.valuesOf))
	script.Command2(group, "on_focus(e, fn)", "Calls fn(e) when a widget gets the focus.", listener(Focused, nil))
	script.Command2(group, "on_close(e, fn)", "Calls fn(e, choice) when a modal or a dialogue closes.",
		listener(Closed, func(event Event) []any { return []any{event.Index} }))
	script.Command2(group, "on_drop(e, fn)", "Calls fn(e, item) when something is put down on a drop.",
		listener(Dropped, func(event Event) []any { return []any{event.Other} }))
	script.Command2(group, "on_row(e, fn)", "Calls fn(e, index, row) for each row of a list that comes into view, to put widgets in it.",
		listener(RowNeeded, func(event Event) []any { return []any{event.Index, event.Other} }))
}

func orNothing(e ecs.Entity) *ecs.Entity {
	if e == 0 {
		return nil
	}
	return &e
}
