package storage

import (
	"fmt"
	"io/fs"
	"strings"
	"syscall/js"
)

// userBackend keeps a game's saves in the browser's localStorage.
func userBackend(game string) Backend { return localStorage{prefix: "jengine/" + escape(game) + "/"} }

// localStorage is the Backend of a browser. Every page of a site shares the store, so each game's keys have a prefix.
type localStorage struct{ prefix string }

// try calls use with the browser's store. What the browser throws, when storage is full or forbidden, becomes an error.
func (localStorage) try(use func(store js.Value)) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("localStorage: %v", thrown)
		}
	}()
	// Even reading the property can throw, and only a call's exceptions reach Go.
	use(js.Global().Get("Reflect").Call("get", js.Global(), "localStorage"))
	return nil
}

// Read finds nothing if storage is forbidden, so that the game starts as a new one. Write then says why.
func (l localStorage) Read(key string) ([]byte, error) {
	item := js.Null()
	err := l.try(func(store js.Value) { item = store.Call("getItem", l.prefix+key) })
	if err != nil || item.IsNull() {
		return nil, fs.ErrNotExist
	}
	return []byte(item.String()), nil
}

func (l localStorage) Write(key string, data []byte) error {
	return l.try(func(store js.Value) { store.Call("setItem", l.prefix+key, string(data)) })
}

func (l localStorage) Delete(key string) error {
	return l.try(func(store js.Value) { store.Call("removeItem", l.prefix+key) })
}

// Keys finds nothing if storage is forbidden, as Read does.
func (l localStorage) Keys() (keys []string, _ error) {
	_ = l.try(func(store js.Value) {
		for i := range store.Get("length").Int() {
			if key, ours := strings.CutPrefix(store.Call("key", i).String(), l.prefix); ours {
				keys = append(keys, key)
			}
		}
	})
	return keys, nil
}
