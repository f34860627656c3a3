package net

import (
	"errors"
	"fmt"
	"net/url"
	"syscall/js"
)

const inBrowser = true

// pageURL returns the address of the page, against which relative URLs are resolved. It is nil outside a page.
func pageURL() *url.URL {
	location := js.Global().Get("location")
	if !location.Truthy() {
		return nil
	}
	page, _ := url.Parse(location.Get("href").String())
	return page
}

// try calls fn, and returns what JavaScript throws in it as an error.
func try(fn func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = errors.New(describe(thrown.Value))
		default:
			err = fmt.Errorf("%v", thrown)
		}
	}()
	fn()
	return nil
}

// describe returns a value's text, from JavaScript's String function. That can itself throw.
func describe(v js.Value) (text string) {
	defer func() {
		if recover() != nil {
			text = "a value that has no text"
		}
	}()
	return js.Global().Call("String", v).String()
}

// property reads a field in a way that try can catch. With Value.Get, a getter that throws would end the program.
func property(object js.Value, name string) js.Value {
	return js.Global().Get("Reflect").Call("get", object, name)
}

// messageToJS returns a string for a text message, and a Uint8Array for a binary one.
func messageToJS(m Message) js.Value {
	if !m.Binary {
		return js.ValueOf(string(m.Data))
	}
	array := js.Global().Get("Uint8Array").New(len(m.Data))
	js.CopyBytesToJS(array, m.Data)
	return array
}

// messageFromJS makes a text message of a string, and a binary one of a Uint8Array or an ArrayBuffer.
func messageFromJS(data js.Value) (Message, error) {
	if data.Type() == js.TypeString {
		return Message{Data: []byte(data.String())}, nil
	}
	uint8Array := js.Global().Get("Uint8Array")
	if data.InstanceOf(js.Global().Get("ArrayBuffer")) {
		data = uint8Array.New(data)
	}
	if !data.InstanceOf(uint8Array) {
		return Message{}, fmt.Errorf("a message's data must be a string, a Uint8Array or an ArrayBuffer, not %s", data.Type())
	}
	m := Message{Data: make([]byte, data.Length()), Binary: true}
	js.CopyBytesToGo(m.Data, data)
	return m, nil
}
