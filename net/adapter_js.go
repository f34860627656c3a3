package net

import (
	"fmt"
	"syscall/js"
)

// adapter is a transport that hands its work to a JavaScript object. The package's doc comment gives the protocol.
type adapter struct {
	path   string   // the object as JavaScript names it, for errors
	object js.Value // has the methods connect, send, poll and close
	handle js.Value // what connect returned, which the other methods take
}

// dialAdapter connects through the adapter of a name, or the default one for "".
func dialAdapter(c *config, name, address string) (Transport, error) {
	if err := c.hosts.checkAdapter(name); err != nil {
		return nil, err
	}
	a := &adapter{path: "globalThis.jengineNet"}
	if name != "" {
		a.path += "." + name
	}
	var missing string
	thrown := try(func() {
		a.object = findAdapter(name)
		missing = whatIsMissing(a.object)
		if missing == "" {
			a.handle = a.object.Call("connect", address)
		}
	})
	if missing != "" {
		return nil, fmt.Errorf("%s: %s", a.path, missing)
	}
	if thrown != nil {
		return nil, fmt.Errorf("%s.connect: %w", a.path, thrown)
	}
	return a, nil
}

// findAdapter returns an adapter's object, which is falsy if there is none. Call it inside try.
func findAdapter(name string) js.Value {
	root := property(js.Global(), "jengineNet")
	if name == "" || !root.Truthy() {
		return root
	}
	return property(root, name)
}

// whatIsMissing says why an object cannot serve as an adapter, or returns "" if it can. Call it inside try.
func whatIsMissing(object js.Value) string {
	if !object.Truthy() {
		return "there is no such adapter: list its script in the project's settings.web_scripts"
	}
	for _, method := range []string{"connect", "send", "poll", "close"} {
		if property(object, method).Type() != js.TypeFunction {
			return "the adapter has no method " + method
		}
	}
	return ""
}

func (a *adapter) Send(m Message) error {
	return try(func() { a.object.Call("send", a.handle, messageToJS(m)) })
}

// Poll fails the connection if the adapter throws or gives a malformed event. The events before that one still count.
func (a *adapter) Poll() []Event {
	var events []Event
	var err error
	thrown := try(func() { err = a.pollInto(&events) })
	if err == nil {
		err = thrown
	}
	if err != nil {
		return append(events, errorEvent(fmt.Errorf("%s.poll: %w", a.path, err)))
	}
	return events
}

// pollInto appends the adapter's events to a list, which so keeps them if JavaScript throws. Call it inside try.
func (a *adapter) pollInto(events *[]Event) error {
	list := a.object.Call("poll", a.handle)
	if !list.Truthy() {
		return nil
	}
	if !js.Global().Get("Array").Call("isArray", list).Bool() {
		return fmt.Errorf("want an array of events, got %s", describe(list))
	}
	for i := 0; i < list.Length(); i++ { // reading an event can run JavaScript, which may change the list
		e, err := a.eventFromJS(list.Index(i))
		if err != nil {
			return err
		}
		*events = append(*events, e)
	}
	return nil
}

// eventFromJS converts one of the adapter's events. Call it inside try.
func (a *adapter) eventFromJS(event js.Value) (Event, error) {
	textField := func(name string) string {
		if field := property(event, name); field.Truthy() {
			return describe(field)
		}
		return ""
	}
	switch kind := EventKind(textField("type")); kind {
	case EventOpen:
		return Event{Kind: kind}, nil
	case EventMessage:
		m, err := messageFromJS(property(event, "data"))
		return Event{Kind: kind, Message: m}, err
	case EventClose:
		if code := property(event, "code"); code.Type() == js.TypeNumber {
			return closeEvent(code.Int(), textField("reason")), nil
		}
		return closeEvent(normalClosure, textField("reason")), nil
	case EventError:
		return errorEvent(fmt.Errorf("%s: %s", a.path, textField("message"))), nil
	default:
		return Event{}, fmt.Errorf("an event's type must be open, message, close or error, not %q", kind)
	}
}

// Close ignores what the adapter throws, since no Poll follows that could report it.
func (a *adapter) Close() { _ = try(func() { a.object.Call("close", a.handle) }) }
