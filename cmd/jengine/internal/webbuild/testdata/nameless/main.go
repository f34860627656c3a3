//go:build js

// Nameless is a game that a test drives from its page. It lists the input that it sees in the global "seen", counts its
// frames in "framesRun", and does what the global function ask(request, key, value) says.
package main

import (
	"fmt"
	"strings"
	"syscall/js"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/script/lua"
)

func main() {
	files := fstest.MapFS{"assets/broken.lua": {Data: []byte(`function init() error("<b>no ammo</b>") end`)}}
	jengine.Main(jengine.WithProject(files), jengine.WithSize(100, 100), jengine.WithScripts(lua.New()),
		jengine.WithPackages(window.New()), jengine.WithScene("main", start))
}

func start(h *pack.Host) error {
	render.From(h).Background = pack.RGB(0x3a7d5c)
	js.Global().Set("seen", []any{})
	pack.Update.On(h, func(float64) {
		noteInput(input.From(h))
		js.Global().Set("framesRun", h.FramesRun())
	})
	js.Global().Set("ask", js.FuncOf(func(_ js.Value, args []js.Value) any {
		h.Post(func() { js.Global().Set("answer", answer(h, args[0].String(), args[1].String(), args[2].String())) })
		return nil
	}))
	return nil
}

// noteInput adds a line to "seen" for a frame in which a button went down or up, or two fingers are down.
func noteInput(in *input.State) {
	var notes []string
	for _, button := range []input.Button{input.MouseLeft, input.Enter, input.Shift, "f12"} {
		if in.Pressed(button) {
			notes = append(notes, "+"+string(button))
		}
		if in.Released(button) {
			notes = append(notes, "-"+string(button))
		}
	}
	if in.Pressed(input.MouseLeft) || in.Released(input.MouseLeft) {
		notes = append(notes, fmt.Sprintf("at %.0f,%.0f", in.Pointer().X, in.Pointer().Y))
	}
	if fingers := len(in.Touches()); fingers > 1 || fingers > 0 && notes != nil {
		notes = append(notes, fmt.Sprint("fingers ", fingers))
	}
	if notes != nil {
		js.Global().Get("seen").Call("push", strings.Join(notes, " "))
	}
}

func answer(h *pack.Host, request, key, value string) string {
	switch request {
	case "save":
		return fmt.Sprint(storage.Save(h, key, value))
	case "load":
		_, err := storage.Load(h, key, &value)
		return fmt.Sprint(value, " ", err)
	case "delete":
		return fmt.Sprint(storage.From(h).Delete(key))
	case "keys":
		return fmt.Sprint(storage.From(h).Keys())
	case "read":
		return fmt.Sprint(input.From(h).Down(input.Button(key)))
	case "run":
		h.Spawn(pack.Script{Path: pack.Asset(key)})
	case "quit":
		h.Quit()
	}
	return "done"
}
