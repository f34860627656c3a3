package window

import (
	"fmt"
	"syscall/js"

	pack "github.com/jengine-go/jengine/package"
)

// canvasSelector matches the canvas that Ebitengine makes, wherever the page has moved it.
const canvasSelector = `canvas[tabindex="1"]`

// joinPage shares the keyboard with the browser, and tells the page of the game's errors.
func (w *Window) joinPage() {
	listenToCanvas(w.host, "keydown", w.shareShortcut)
	pack.Failed.On(w.host, func(err error) { tellPage("error", err) })
}

// explainNoWindow takes the error of a game that never had a frame. It tells the page, and returns what to log.
func explainNoWindow(cause error) error {
	tellPage("no-graphics", cause)
	return fmt.Errorf("this browser gives the game no WebGL 2 to draw with (%w)", cause)
}

// tellPage sends the event that the page of jengine web turns into words for the player. See docs/shipping.md.
func tellPage(kind string, cause error) {
	options := map[string]any{"detail": map[string]any{"kind": kind, "cause": cause.Error()}}
	js.Global().Call("dispatchEvent", js.Global().Get("CustomEvent").New("jengine-problem", options))
}

// listenToCanvas gives handle the canvas's events of one type, before Ebitengine sees them, until the engine closes.
func listenToCanvas(h *pack.Host, eventType string, handle func(event js.Value)) {
	const capturing = true // the window then hears of an event before its target does
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		event := args[0]
		if target := event.Get("target"); target.InstanceOf(js.Global().Get("Element")) && target.Call("matches", canvasSelector).Bool() {
			handle(event)
		}
		return nil
	})
	js.Global().Call("addEventListener", eventType, listener, capturing)
	h.Cleanup(func() {
		js.Global().Call("removeEventListener", eventType, listener, capturing)
		listener.Release()
	})
}
