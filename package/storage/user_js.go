package storage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall/js"
)

// programVariable is the environment variable in which a page says what to call a game that has no name.
const programVariable = "JENGINE_PROGRAM"

// userBackend keeps a game's saves in the browser's localStorage.
func userBackend(game string) Backend {
	given := os.Getenv(programVariable)
	if game != "" || given == "" {
		return localStorage{prefix: prefixOf(cmp.Or(game, programName()))}
	}
	// Go calls every program in a browser "js", so that is where nameless games save on a page that gives no name.
	return inheriting{own: localStorage{prefix: prefixOf(given)}, shared: localStorage{prefix: prefixOf("js")}}
}

func prefixOf(game string) string { return "jengine/" + escape(game) + "/" }

// localStorage is the Backend of a browser. Every page of a site shares the store, so each game's keys have a prefix.
type localStorage struct{ prefix string }

// try calls use with the browser's store. What the browser throws, when storage is full or forbidden, becomes an error.
func (localStorage) try(use func(store js.Value)) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case error:
			err = thrown
		default:
			err = fmt.Errorf("%v", thrown)
		}
	}()
	// Even reading the property can throw, and only a call's exceptions reach Go.
	use(js.Global().Get("Reflect").Call("get", js.Global(), "localStorage"))
	return nil
}

// change is try for a write or a deletion. It tells the page of a failure, since the game may not tell the player.
func (l localStorage) change(use func(store js.Value)) error {
	err := l.try(use)
	if err == nil {
		return nil
	}
	if thrown, ok := errors.AsType[js.Error](err); ok && thrown.Get("name").String() == "QuotaExceededError" {
		tellPage("storage-full", err)
		return fmt.Errorf("the browser's storage for this site is full (%w)", err)
	}
	tellPage("storage-blocked", err)
	return fmt.Errorf("the browser does not let this page store anything (%w)", err)
}

// tellPage sends the event that the page of jengine web turns into words for the player. See docs/shipping.md.
func tellPage(kind string, cause error) {
	if js.Global().Get("dispatchEvent").IsUndefined() { // as under Node, which has no page
		return
	}
	options := map[string]any{"detail": map[string]any{"kind": kind, "cause": cause.Error()}}
	js.Global().Call("dispatchEvent", js.Global().Get("CustomEvent").New("jengine-problem", options))
}

// item returns what is stored under a key, or null. It finds nothing if storage is forbidden, so that the game starts as
// a new one. Write then says why.
func (l localStorage) item(key string) js.Value {
	item := js.Null()
	_ = l.try(func(store js.Value) { item = store.Call("getItem", l.prefix+key) })
	return item
}

// keys finds nothing if storage is forbidden, as item does.
func (l localStorage) keys() (keys []string) {
	_ = l.try(func(store js.Value) {
		for i := range store.Get("length").Int() {
			if key, ours := strings.CutPrefix(store.Call("key", i).String(), l.prefix); ours {
				keys = append(keys, key)
			}
		}
	})
	return keys
}

func (l localStorage) Read(key string) ([]byte, error) {
	item := l.item(key)
	if item.IsNull() {
		return nil, fs.ErrNotExist
	}
	return []byte(item.String()), nil
}

func (l localStorage) Write(key string, data []byte) error {
	return l.change(func(store js.Value) { store.Call("setItem", l.prefix+key, string(data)) })
}

func (l localStorage) Delete(key string) error {
	return l.change(func(store js.Value) { store.Call("removeItem", l.prefix+key) })
}

func (l localStorage) Keys() ([]string, error) { return l.keys(), nil }
