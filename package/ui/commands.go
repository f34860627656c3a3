package ui

import (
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
	if k.listen == nil {
		script.Query3(s.commands(), k.name+"(parent?, fields?, box?)", k.doc, spawn)
		return
	}
	script.Query4(s.commands(), k.name+"(parent?, fields?, fn?, box?)", k.doc,
		func(parent ecs.Entity, value T, fn script.Func, box Box) (ecs.Entity, error) {
			e, err := spawn(parent, value, box)
			if e == 0 || fn == nil {
				return e, err
			}
			return e, k.listen(e, fn)
		})
}

func (s *System) registerCommands() {
	group := s.commands()
	script.Query2(group, "box(parent?, box?)",
		"Makes a box, on the screen or in another. Like each call that makes a widget, it returns the entity.",
		func(parent ecs.Entity, box Box) (ecs.Entity, error) { return s.spawn(parent, box) })
	script.Query4(group, "ask(question, choices, fn?, box?)", "Opens a modal. fn(e, choice) hears the answer, from 0, or -1.",
		func(question string, choices []string, fn script.Func, box Box) (ecs.Entity, error) {
			e, err := s.spawn(0, box, Ask(question, choices, nil))
			if e == 0 || fn == nil {
				return e, err
			}
			return e, s.onClose(e, fn)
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
	script.Command1(group, "set_theme(theme)", "Changes the theme to a file's or one that Go has added, or with an empty name to the default.",
		func(name pack.Asset) error {
			_, err := s.themeNamed(name)
			if err == nil {
				s.Theme = name
			}
			return err
		})
}

func orNothing(e ecs.Entity) *ecs.Entity {
	if e == 0 {
		return nil
	}
	return &e
}
