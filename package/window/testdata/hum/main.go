// Hum plays one endless note.
package main

import (
	"fmt"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/window"
)

func main() {
	jengine.Main(jengine.WithSize(32, 32), jengine.WithPackages(window.New()), jengine.WithScene("hum", func(h *pack.Host) error {
		audio.From(h).Beep(audio.Tone{Wave: audio.Sine, Freq: 500}, audio.Loop(), audio.Pan(-1)).SetPitch(2)
		h.After(0.1, func() { fmt.Println("playing") })
		return nil
	}))
}
