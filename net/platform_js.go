package net

import (
	"errors"
	"fmt"
	"net/url"
	"syscall/js"
)

const inBrowser = true

// pageURL returns what relative URLs count from.
func pageURL() *url.URL {
	location := js.Global().Get("location")
	if !location.Truthy() {
		return nil
	}
	page, _ := url.Parse(location.Get("href").String())
	return page
}

// try turns what JavaScript throws into an error.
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

// describe is JavaScript's String, which can itself throw.
func describe(v js.Value) (text string) {
	defer func() {
		if recover() != nil {
			text = "a value that has no text"
		}
	}()
	return js.Global().Call("String", v).String()
}

// property reads a field inside try. With Value.Get, a getter that throws would end the program.
func property(object js.Value, name string) js.Value {
	return js.Global().Get("Reflect").Call("get", object, name)
}

func toJS(m Message) js.Value {
	if !m.Binary {
		return js.ValueOf(string(m.Data))
	}
	array := js.Global().Get("Uint8Array").New(len(m.Data))
	js.CopyBytesToJS(array, m.Data)
	return array
}

func fromJS(data js.Value) (Message, error) {
	if data.Type() == js.TypeString {
		return Message{Data: []byte(data.String())}, nil
	}
	bytes := js.Global().Get("Uint8Array")
	if data.InstanceOf(js.Global().Get("ArrayBuffer")) {
		data = bytes.New(data)
	}
	if !data.InstanceOf(bytes) {
		return Message{}, fmt.Errorf("a message's data must be a string, a Uint8Array or an ArrayBuffer, not %s", data.Type())
	}
	m := Message{make([]byte, data.Length()), true}
	js.CopyBytesToGo(m.Data, data)
	return m, nil
}
