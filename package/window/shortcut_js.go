package window

import (
	"strings"
	"syscall/js"
)

// shareShortcut lets the browser act on a key that is one of its shortcuts. Ebitengine calls preventDefault on every
// key, so this event gets one that does nothing. The game still sees the key.
func (w *Window) shareShortcut(event js.Value) {
	if w.isBrowserShortcut(event) {
		doNothing := js.Global().Get("Function").Get("prototype")
		event.Set("preventDefault", doNothing)
	}
}

// isBrowserShortcut reports whether a key reloads the page, or opens the address bar or the developer tools. Others, such
// as Ctrl+S and Ctrl+D, stay with the game: a player may well hold Control while walking.
func (w *Window) isBrowserShortcut(event js.Value) bool {
	control, command := event.Get("ctrlKey").Truthy(), event.Get("metaKey").Truthy()
	switch shortcutKey(event) {
	case "f12":
		return true
	case "f5": // which many games use to save, and a reload would lose the player's progress
		return control || w.devices == nil || !w.devices.in.Uses("f5")
	case "r", "l":
		return control || command
	case "i", "j", "c":
		return control && event.Get("shiftKey").Truthy() || command && event.Get("altKey").Truthy()
	}
	return false
}

// shortcutKey names a key in lower case, as browsers do for shortcuts: by the Latin letter that it types, or else by its
// place on a US keyboard.
func shortcutKey(event js.Value) string {
	typed := strings.ToLower(event.Get("key").String())
	if len(typed) == 1 {
		return typed
	}
	return strings.ToLower(strings.TrimPrefix(event.Get("code").String(), "Key"))
}
