package ui

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (s *System) registerListeners(group *script.Group) {
	script.Command2(group, "on_press(e, fn)", "Calls fn(e) for a button, fn(e, index, item) for a list, or fn(e, text) for Enter in a field.",
		s.onPress)
	script.Command2(group, "on_change(e, fn)", "Calls fn(e, value), or fn(e, index, option), when the player changes a widget.", s.onChange)
	script.Command2(group, "on_focus(e, fn)", "Calls fn(e) when a widget gets the focus.", s.onFocus)
	script.Command2(group, "on_close(e, fn)", "Calls fn(e, choice) when a modal or a dialogue closes.", s.onClose)
	script.Command2(group, "on_drop(e, fn)", "Calls fn(e, item) when something is put down on a drop.", s.onDrop)
	script.Command2(group, "on_row(e, fn)", "Calls fn(e, index, row) for each row of a list that comes into view, to put widgets in it.",
		s.onRow)
}

func (s *System) onPress(e ecs.Entity, fn script.Func) error {
	return s.listen(Pressed, e, fn, s.valuesOf)
}

func (s *System) onChange(e ecs.Entity, fn script.Func) error {
	return s.listen(Changed, e, fn, s.valuesOf)
}

func (s *System) onFocus(e ecs.Entity, fn script.Func) error {
	return s.listen(Focused, e, fn, func(Event) []any { return nil })
}

func (s *System) onClose(e ecs.Entity, fn script.Func) error {
	return s.listen(Closed, e, fn, func(event Event) []any { return []any{event.Index} })
}

func (s *System) onDrop(e ecs.Entity, fn script.Func) error {
	return s.listen(Dropped, e, fn, func(event Event) []any { return []any{event.Other} })
}

func (s *System) onRow(e ecs.Entity, fn script.Func) error {
	return s.listen(RowNeeded, e, fn, func(event Event) []any { return []any{event.Index, event.Other} })
}

// listen has a script's function hear a hook for a widget. args gives its arguments after the entity.
func (s *System) listen(hook pack.Hook[Event], e ecs.Entity, fn script.Func, args func(Event) []any) error {
	if _, err := pack.Need[Box](s.host, e); err != nil {
		return err
	}
	owner, call := s.host.Callback(fn)
	hook.OnEntity(owner, e, func(event Event) { call(append([]any{event.Entity}, args(event)...)...) })
	return nil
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
