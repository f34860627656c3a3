package main

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/internal/touchtest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

// hands works the game's actions with one device.
type hands struct {
	walkRight func(down bool)
	tap       func(action string)
}

func handsOn(s *session, device input.DeviceKind) hands {
	if device == input.TouchScreen {
		left, right := touchtest.Thumbs(s.t, s.Host)
		return hands{tap: right.Tap, walkRight: func(down bool) {
			if !down {
				left.Lift()
				return
			}
			stick := pack.V(60, 300)
			left.HoldAt(stick)
			left.HoldAt(stick.Add(pack.V(60, 0)))
		}}
	}
	buttons, pad := map[string]input.Button{"right": "d", "dash": "space", "flare": "e", "bag": "tab", "pause": "escape"}, 0
	if device == input.Gamepad {
		buttons, pad = map[string]input.Button{"right": "stick_right", "dash": "pad_a", "flare": "pad_x", "bag": "pad_y", "pause": "pad_start"}, 1
	}
	set := func(name string, down bool) {
		event := input.Event{Kind: input.ButtonChanged, Button: buttons[name], ID: pad}
		if down {
			event.Value = 1
		}
		input.From(s.Host).Inject(event)
		s.Frames(1)
	}
	return hands{walkRight: func(down bool) { set("right", down) }, tap: func(name string) {
		set(name, true)
		set(name, false)
	}}
}

func TestEachDeviceCanStartPlaySaveAndContinue(t *testing.T) {
	t.Parallel()
	for _, device := range []input.DeviceKind{input.Keyboard, input.Gamepad, input.TouchScreen} {
		t.Run(string(device), func(t *testing.T) {
			s := start(t)
			player, hands := ui.NewTester(t, s.Host, device), handsOn(s, device)
			screen := func(name string) { touchtest.Screen(t, s.Host, fmt.Sprint("delve_", device, "_", name)) }
			player.Press("new_run")
			s.enter("play")

			hands.walkRight(true)
			s.until("the mole to speak", 2, s.Paused)
			hands.walkRight(false)
			player.Read()
			screen("talk")
			player.Press("gift.relic")
			s.until("relics to be offered", 2, func() bool { return s.g.offer != nil })
			s.Frames(30)
			screen("offer")
			picked := s.g.offer[1]
			player.Press(picked.nameKey())

			s.Frames(1)
			from := s.g.heroAt()
			s.g.run.Charge = 1
			hands.tap("dash")
			hands.tap("flare")
			s.Frames(15)
			screen("play")
			if dashed := s.g.heroAt().X - from.X; dashed < 50 || s.g.run.Charge != 0 {
				t.Errorf("the hero dashed %v pixels, and has a charge of %v", dashed, s.g.run.Charge)
			}

			hands.tap("bag")
			player.Carry("wand", slotLabel(6))
			screen("bag")
			player.Press("back")
			want := [8]slot{1: {picked, 1}, 6: {wand, 1}}
			s.Frames(1)
			hands.tap("pause")
			screen("pause")
			player.Press("save_and_leave")
			s.enter("title")
			player.Press("continue")
			s.enter("play")
			s.Frames(1)
			player.Press("resume")
			if s.g.run.Slots != want || s.Paused() || s.HasTag(s.g.mole, goal) {
				t.Errorf("the run goes on with %v, want %v; paused: %v", s.g.run.Slots, want, s.Paused())
			}
		})
	}
}

func TestSettingsOutlastTheProcessAndARunThatWasSavedBeforeThem(t *testing.T) {
	t.Parallel()
	saves := jengine.WithPackages(storage.Use(storage.Memory()))
	s := startOn(t, newRun(1, 0), saves) // which saves the run
	input.From(s.Host).Tap(input.Escape)
	s.Frames(2)
	player := ui.NewTester(t, s.Host, input.Mouse)
	player.Press("settings")
	player.Choose("language", "Español")
	player.Slide("music", 0.2)
	touchtest.Screen(t, s.Host, "delve_general")
	player.Press("controls")
	player.Press("dash")
	input.From(s.Host).Tap("k")
	s.Frames(2)
	touchtest.Screen(t, s.Host, "delve_controls")

	s = start(t, saves)
	ui.NewTester(t, s.Host, input.Keyboard).Press("Continuar")
	s.enter("play")
	for _, key := range []input.Button{input.Space, "k"} {
		input.From(s.Host).Tap(key)
		s.Frames(2)
		if s.g.isDashing() != (key == "k") {
			t.Errorf("after %s, dashing is %v", key, s.g.isDashing())
		}
	}
	if language, music := text.From(s.Host).Language(), pack.Get[*settings](s.Host).Music; language != "es" || music != 0.2 {
		t.Errorf("the language is %q and the music's volume %v", language, music)
	}
}

func TestADamagedSaveIsSaidToBeSoAndANewRunReplacesIt(t *testing.T) {
	t.Parallel()
	for _, damaged := range []string{`{"version": 1, "data": {"form`, `{"version": 1, "data": {"format": 1, "scene": {"name": "gone"}}}`} {
		saves := storage.Memory()
		if err := saves.Write(runKey, []byte(damaged)); err != nil {
			t.Fatal(err)
		}
		s := start(t, jengine.WithPackages(storage.Use(saves)))
		player := ui.NewTester(t, s.Host, input.Keyboard)
		player.Press("continue")
		s.Frames(2)
		if ui.From(s.Host).Find("bad_save") == 0 {
			t.Fatalf("nothing is said of the save %s", damaged)
		}
		s.WantError(`"run"`)
		player.Press("back")
		player.Press("new_run")
		player.Press("back")
		if kept, _ := saves.Read(runKey); string(kept) != damaged {
			t.Errorf("the player backed out of a new run, and the save is %s", kept)
		}
		player.Press("new_run")
		player.Press("start_over")
		s.enter("play")
		if now, _ := saves.Read(runKey); len(now) < 1000 {
			t.Errorf("the save is now %s", now)
		}
	}
}

// fullDisk takes no save.
type fullDisk struct{ storage.Backend }

func (fullDisk) Write(string, []byte) error { return errors.New("the disk is full") }

func TestAPlayerWhoseRunCannotBeSavedIsToldAndPlaysOn(t *testing.T) {
	t.Parallel()
	s := startOn(t, newRun(1, 0), jengine.WithPackages(storage.Use(fullDisk{storage.Memory()})))
	player := ui.NewTester(t, s.Host, input.Keyboard)
	s.Frames(2)
	handsOn(s, input.Keyboard).tap("pause")
	player.Press("save_and_leave")
	s.Frames(2)
	if ui.From(s.Host).Find("not_saved") == 0 {
		t.Fatal("nothing is said of the failure")
	}
	touchtest.Screen(t, s.Host, "delve_not_saved")
	player.Press("back")
	s.Frames(2)
	if s.Scene() != "play" || s.NextScene() != "" || s.Paused() {
		t.Errorf("the scene is %q, and %q is next", s.Scene(), s.NextScene())
	}
	s.WantError("the disk is full")
}

func TestBothLanguagesAreComplete(t *testing.T) {
	t.Parallel()
	words := text.From(start(t).Host)
	if faults, gaps := words.CheckTranslations(nil); len(faults)+len(gaps) > 0 || !slices.Equal(words.Languages(), []string{"en", "es"}) {
		t.Errorf("%v has the faults %v and the gaps %v", words.Languages(), faults, gaps)
	}
	var keys []string // those that the code puts together
	for _, r := range relics {
		keys = append(keys, r.nameKey(), r.aboutKey())
	}
	for depth, f := range floors {
		keys = append(keys, f.name)
		for _, line := range slices.Concat(conversation(fmt.Sprint("talk.", depth)), conversation("talk.dawn")) {
			keys = append(keys, line.Speaker, line.Text)
		}
	}
	for _, key := range keys {
		if faults := words.CheckLabel(&text.Label{Key: key, Style: text.Style{Markup: true}}); len(faults) > 0 {
			t.Error(faults)
		}
	}
}

func TestAHeroWalksOnAfterAMenuIfTheKeyIsStillHeld(t *testing.T) {
	t.Parallel()
	s := startOn(t, newRun(1, 1))
	input.From(s.Host).Press("a")
	s.until("an offer", 2, s.Paused)
	s.Frames(30)
	ui.NewTester(t, s.Host, input.Mouse).Press(s.g.offer[0].nameKey())
	s.teleport(s.g.camp().Add(pack.V(-20, 10)))
	from := s.g.heroAt()
	s.Frames(10)
	if walked := from.X - s.g.heroAt().X; walked < 10 {
		t.Errorf("she has walked %v pixels", walked)
	}
}
