package recipes_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

func title(h *pack.Host) error {
	mixer := audio.From(h)
	h.Spawn(ui.Panel(
		ui.Title("My Game"),
		ui.Button{Label: "Play"}.OnPress(func() { h.Report(h.Go("play")) }),
		ui.Slider{Label: "Volume", Value: mixer.MasterVolume, Step: 0.1}.OnChange(func(value float64) {
			mixer.MasterVolume = value
		}),
		ui.Button{Label: "Quit"}.OnPress(h.Quit),
	))
	return nil
}

func TestEveryDeviceWorksTheMenu(t *testing.T) {
	t.Parallel()
	inGoAndLua(t, title, "menu.lua", func(t *testing.T, start starter) {
		packages := jengine.WithPackages(text.New(), ui.New())
		play := jengine.WithScene("play", func(*pack.Host) error { return nil })
		for _, device := range []input.DeviceKind{input.Mouse, input.TouchScreen, input.Keyboard, input.Gamepad} {
			g := start(packages, play)
			player := ui.NewTester(t, g.Host, device)
			player.Slide("Volume", 0.5)
			player.Press("Play")
			g.Frames(1)
			if volume := audio.From(g.Host).MasterVolume; volume != 0.5 || g.Scene() != "play" {
				t.Errorf("by %s, the volume is %v and the scene is %q", device, volume, g.Scene())
			}
		}
		g := start(packages, play)
		ui.NewTester(t, g.Host, input.Mouse).Press("Quit")
		if !g.Quitting() {
			t.Error("Quit did not end the game")
		}
	})
}
