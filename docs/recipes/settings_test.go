package recipes_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

// Settings is what the player has chosen.
type Settings struct {
	Volume   float64
	Bindings input.SavedBindings
}

// loadSettings runs once, before any scene: give pack.Func(loadSettings) to jengine.WithPackages.
func loadSettings(h *pack.Host) error {
	keys := input.From(h)
	if err := keys.Bind("jump", input.Space, input.PadA); err != nil {
		return err
	}
	settings := Settings{Volume: 1}
	_, err := storage.Load(h, "settings", &settings)
	h.Report(err) // the game goes on with the defaults
	audio.From(h).MasterVolume = settings.Volume
	h.Report(keys.LoadBindings(settings.Bindings))
	return nil
}

func settingsScreen(h *pack.Host) error {
	keys, mixer := input.From(h), audio.From(h)
	save := func() { h.Report(storage.Save(h, "settings", Settings{mixer.MasterVolume, keys.SaveBindings()})) }
	h.Spawn(ui.Panel(
		ui.Slider{Label: "Volume", Value: mixer.MasterVolume, Step: 0.1}.OnChange(func(value float64) {
			mixer.MasterVolume = value
			save()
		}),
		ui.Controls{}.OnChange(save),
	))
	return nil
}

func TestSettingsComeBackInANewEngine(t *testing.T) {
	t.Parallel()
	both := func(h *pack.Host) error { return errors.Join(loadSettings(h), settingsScreen(h)) } // as the script's init does
	inGoAndLua(t, both, "settings.lua", func(t *testing.T, start starter) {
		saves := storage.Memory()
		open := func(wantVolume float64, wantKey input.Button) *pack.Host {
			t.Helper()
			h := start(jengine.WithPackages(text.New(), ui.New(), storage.Use(saves))).Host
			volume, buttons := audio.From(h).MasterVolume, input.From(h).Bindings("jump")
			if volume != wantVolume || !slices.Equal(buttons, []input.Button{wantKey, input.PadA}) {
				t.Errorf("the game starts with volume %v and jump on %v, want %v and %q", volume, buttons, wantVolume, wantKey)
			}
			return h
		}
		ui.NewTester(t, open(1, input.Space), input.Keyboard).Slide("Volume", 0.5)

		h := open(0.5, input.Space)
		ui.NewTester(t, h, input.Keyboard).Press("jump")
		input.From(h).Tap("x")
		h.Step(pack.FixedStep)

		open(0.5, "x")
	})
}
