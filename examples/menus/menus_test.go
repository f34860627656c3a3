package main

import (
	"errors"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/ui"
)

// start runs the game, with its saves in a backend that a later run can be given too.
func start(t *testing.T, saves storage.Backend) *enginetest.Game {
	t.Helper()
	g := enginetest.Start(t, append(options(), jengine.WithPackages(storage.Use(saves)))...)
	g.Frames(1)
	return g
}

// withEachDevice runs a test at the home screen, once for each kind of device.
func withEachDevice(t *testing.T, test func(t *testing.T, g *enginetest.Game, player *ui.Tester, saves storage.Backend)) {
	t.Helper()
	for _, device := range []input.DeviceKind{input.Mouse, input.TouchScreen, input.Keyboard, input.Gamepad} {
		t.Run(string(device), func(t *testing.T) {
			t.Parallel()
			saves := storage.Memory()
			g := start(t, saves)
			test(t, g, ui.NewTester(t, g.Host, device), saves)
		})
	}
}

// widget returns the component of the shown widget with a label.
func widget[T any](t *testing.T, h *pack.Host, label string) *T {
	t.Helper()
	found := ecs.Get[T](h.World(), ui.From(h).Find(label))
	if found == nil {
		t.Fatalf("the scene %q has no %T labelled %q", h.Scene(), found, label)
	}
	return found
}

// tap presses a button, and lets it go.
func tap(h *pack.Host, button input.Button) {
	input.From(h).Tap(button)
	h.Step(pack.FixedStep)
	h.Step(pack.FixedStep)
}

// changeEverySetting goes from the home screen through the settings, and ends in Arabic.
func changeEverySetting(h *pack.Host, player *ui.Tester) {
	player.Press("Settings")
	player.Type("Name", "moth")
	player.Choose("Language", "Français")
	player.Press("Lucioles")
	player.Choose("Thème", "Bois")
	player.Choose("Langue", "日本語")
	player.Press("操作")
	player.Press("話す")
	tap(h, "t")
	player.Press("一般")
	player.Choose("言語", "العربية")
	player.Slide("مستوى الصوت", 0.3)
}

func TestSettingsLastIntoTheNextRun(t *testing.T) {
	t.Parallel()
	withEachDevice(t, func(t *testing.T, g *enginetest.Game, player *ui.Tester, saves storage.Backend) {
		changeEverySetting(g.Host, player)
		player.Press("رجوع")

		h := start(t, saves).Host
		if name := widget[ui.Label](t, h, "home.greeting").Args["name"]; name != "moth" {
			t.Errorf("the home screen greets %q", name)
		}
		if language, theme := text.From(h).Language(), ui.From(h).Theme; language != "ar" || theme != "ui/wood.json" {
			t.Errorf("the language is %q, and the theme %q", language, theme)
		}
		if volume := audio.From(h).MasterVolume; volume < 0.29 || volume > 0.31 {
			t.Errorf("the volume is %v, want 0.3", volume)
		}
		if buttons := input.From(h).Bindings("talk"); !slices.Equal(buttons, []input.Button{"t", "pad_a"}) {
			t.Errorf("talk is on %v", buttons)
		}
		ui.NewTester(t, h, input.Mouse).Press("الإعدادات")
		if widget[ui.Toggle](t, h, "settings.fireflies").On || widget[ui.Dropdown](t, h, "settings.language").Selected != 3 {
			t.Error("the settings screen does not show what was saved")
		}
	})
}

func TestResetKeepsOnlyTheLanguage(t *testing.T) {
	t.Parallel()
	saves := storage.Memory()
	g := start(t, saves)
	changeEverySetting(g.Host, ui.NewTester(t, g.Host, input.Keyboard))

	player := ui.NewTester(t, start(t, saves).Host, input.Keyboard)
	player.Press("home.settings")
	player.Press("settings.reset")
	player.Press("نعم")

	h := start(t, saves).Host
	language, volume, buttons := text.From(h).Language(), audio.From(h).MasterVolume, input.From(h).Bindings("talk")
	if language != "ar" || volume != 0.8 || buttons[0] != input.Space {
		t.Errorf("the language is %q, the volume %v, and talk is on %v", language, volume, buttons)
	}
}

func TestADamagedSaveGivesTheDefaults(t *testing.T) {
	t.Parallel()
	saves := storage.Memory()
	if err := storage.Save(start(t, saves).Host, "settings", map[string]string{"language": "fr", "volume": "loud"}); err != nil {
		t.Fatal(err)
	}
	h := start(t, saves).Host
	if language, volume := text.From(h).Language(), audio.From(h).MasterVolume; language != "en" || volume != 0.8 {
		t.Errorf("the language is %q, and the volume %v", language, volume)
	}
}

func TestEveryLanguageHasAllItsWordsAndLetters(t *testing.T) {
	t.Parallel()
	texts := text.From(start(t, storage.Memory()).Host)
	faults, gaps := texts.CheckTranslations(nil)
	if err := errors.Join(append(faults, gaps...)...); err != nil || len(texts.Languages()) != 4 {
		t.Errorf("the languages are %v: %v", texts.Languages(), err)
	}
}

func TestPackingTheBagAddsToItsWeight(t *testing.T) {
	t.Parallel()
	withEachDevice(t, func(t *testing.T, g *enginetest.Game, player *ui.Tester, _ storage.Backend) {
		player.Press("Bag")
		player.Carry("jar", "Bag 2")
		player.Carry("key", "Bag 5")
		if weight := widget[ui.Progress](t, g.Host, "Weight").Value; weight != 0.5 {
			t.Errorf("the bag weighs %v, want 0.5", weight)
		}
	})
}

// visitTheOwl goes from the home screen to the owl, and starts to talk.
func visitTheOwl(h *pack.Host, player *ui.Tester) {
	player.Press("home.walk")
	input.From(h).Press(input.Right)
	for range 45 {
		h.Step(pack.FixedStep)
	}
	input.From(h).Release(input.Right)
	tap(h, input.From(h).Bindings("talk")[0])
}

func TestTheOwlLendsHerJournal(t *testing.T) {
	t.Parallel()
	withEachDevice(t, func(t *testing.T, g *enginetest.Game, player *ui.Tester, _ storage.Backend) {
		visitTheOwl(g.Host, player)
		player.Read()
		player.Press("Yes")
		player.Press("Counts")
		if count := widget[ui.List](t, g.Host, "nights").Count; count != nights {
			t.Errorf("the journal has %d nights", count)
		}
	})
}

func TestTheWalkerStandsStillWhileTheOwlTalks(t *testing.T) {
	t.Parallel()
	g := start(t, storage.Memory())
	visitTheOwl(g.Host, ui.NewTester(t, g.Host, input.Keyboard))
	if err := input.From(g.Host).Rebind("walk_left", "a"); err != nil {
		t.Fatal(err)
	}
	before := transform.From(g.Host).Of(g.Find("Walker")).Position
	input.From(g.Host).Press("a")
	g.Frames(5)
	if after := transform.From(g.Host).Of(g.Find("Walker")).Position; before.X < 300 || after != before {
		t.Errorf("the walker went from %v to %v", before, after)
	}
}

func TestEveryScreenPassesTheSyncTest(t *testing.T) {
	t.Parallel()
	h := jengine.SyncTest(t, 1, options()...).Host()
	player := ui.NewTester(t, h, input.Keyboard)
	changeEverySetting(h, player)
	player.Back()
	player.Press("home.bag")
	player.Carry("apple", "Bag 1")
	player.Back()
	visitTheOwl(h, player)
	player.Read()
	player.Press("yes")
	player.Press("journal.counts")
	if err := h.Err(); err != nil || h.SyncTested() < 100 {
		t.Errorf("%d frames were checked: %v", h.SyncTested(), err)
	}
}
