package net

import (
	"fmt"
	"syscall/js"
)

// adapter is a connection that a JavaScript object makes for us.
type adapter struct {
	name           string // as JavaScript writes it
	object, handle js.Value
}

func dialAdapter(c *config, name, address string) (Transport, error) {
	if err := c.hosts.checkAdapter(name); err != nil {
		return nil, err
	}
	a := &adapter{name: "globalThis.jengineNet"}
	if name != "" {
		a.name += "." + name
	}
	var missing string
	err := try(func() {
		if a.object = property(js.Global(), "jengineNet"); name != "" && a.object.Truthy() {
			a.object = property(a.object, name)
		}
		if !a.object.Truthy() {
			missing = "there is no such adapter: list its script in the project's settings.web_scripts"
			return
		}
		for _, method := range []string{"connect", "send", "poll", "close"} {
			if property(a.object, method).Type() != js.TypeFunction {
				missing = "the adapter has no method " + method
				return
			}
		}
		a.handle = a.object.Call("connect", address)
	})
	if missing != "" {
		return nil, fmt.Errorf("%s: %s", a.name, missing)
	}
	if err != nil {
		return nil, fmt.Errorf("%s.connect: %w", a.name, err)
	}
	return a, nil
}

func (a *adapter) Send(m Message) error {
	return try(func() { a.object.Call("send", a.handle, toJS(m)) })
}

func (a *adapter) Poll() (events []Event) {
	var bad error
	thrown := try(func() {
		list := a.object.Call("poll", a.handle)
		if !list.Truthy() {
			return
		}
		if !js.Global().Get("Array").Call("isArray", list).Bool() {
			bad = fmt.Errorf("want an array of events, got %s", describe(list))
			return
		}
		for i := 0; i < list.Length() && bad == nil; i++ {
			var e Event
			if e, bad = a.event(list.Index(i)); bad == nil {
				events = append(events, e)
			}
		}
	})
	for _, err := range []error{bad, thrown} {
		if err != nil {
			return append(events, failure(fmt.Errorf("%s.poll: %w", a.name, err)))
		}
	}
	return events
}

func (a *adapter) event(v js.Value) (Event, error) {
	text := func(name string) string {
		if field := property(v, name); field.Truthy() {
			return describe(field)
		}
		return ""
	}
	switch kind := EventKind(text("type")); kind {
	case EventOpen:
		return Event{Kind: kind}, nil
	case EventMessage:
		m, err := fromJS(property(v, "data"))
		return Event{Kind: kind, Message: m}, err
	case EventClose:
		if code := property(v, "code"); code.Type() == js.TypeNumber {
			return closure(code.Int(), text("reason")), nil
		}
		return closure(1000, text("reason")), nil
	case EventError:
		return failure(fmt.Errorf("%s: %s", a.name, text("message"))), nil
	default:
		return Event{}, fmt.Errorf("an event's type must be open, message, close or error, not %q", kind)
	}
}

// Close has no one left to tell if the adapter throws.
func (a *adapter) Close() { _ = try(func() { a.object.Call("close", a.handle) }) }
