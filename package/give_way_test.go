package pack_test

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

type (
	newClip   struct{ Size float64 }
	newMask   struct{ On bool }
	usersClip struct{ Bullets int }
)

// newerRelease stands for a built-in that has gained the name "clip", of every kind, since a game was written.
type newerRelease struct {
	setting float64
	added   int
}

func (*newerRelease) Meta() pack.Meta { return pack.Meta{Name: "jengine-newer"} }

func (n *newerRelease) Install(h *pack.Host) error {
	h = h.GivingWay()
	pack.Register(h, pack.Component[newClip]{Key: "clip", OnAdd: func(ecs.Entity, *newClip) error {
		n.added++
		return nil
	}})
	pack.Register(h, pack.Component[newMask]{Key: "mask", Requires: []string{"clip"}})
	h.Editor().AmendForm(pack.Form{Key: "clip", Fields: []pack.FormField{{Key: "size", Step: 2}}})
	pack.RegisterBag(h, pack.Bag[newClip]{Name: "Clip"})
	h.Editor().AddPanel(pack.Panel{Title: "Clips", HTML: "the engine's"})
	script.Query0(h.Commands().Namespace("Clip", "clip_"), "whose()", "", func() (string, error) { return "the engine's", nil })
	script.Query0(h.Commands().Namespace("Newer", "clip_"), "count()", "", func() (string, error) { return "the engine's", nil })
	return pack.Setting(h, "clip", &n.setting)
}

// olderGame had all those names first.
type olderGame struct{ setting string }

func (*olderGame) Meta() pack.Meta { return pack.Meta{Name: "clip"} }

func (g *olderGame) Install(h *pack.Host) error {
	pack.Register(h, pack.Component[usersClip]{Key: "clip", Default: usersClip{Bullets: 6}})
	pack.RegisterBag(h, pack.Bag[usersClip]{Name: "Clip"})
	h.Editor().AddPanel(pack.Panel{Title: "Clips", HTML: "the game's"})
	commands := h.Commands()
	script.Query0(commands, "clip_whose()", "", func() (string, error) { return "the game's", nil })
	script.Query0(commands, "clip_count()", "", func() (string, error) { return "the game's", nil })
	return pack.Setting(h, "clip", &g.setting)
}

// startLogged starts a host, and returns what it logs and what its scripts print.
func startLogged(t *testing.T, config pack.Config) (*pack.Host, *bytes.Buffer) {
	t.Helper()
	said := &bytes.Buffer{}
	config.Logger, config.Output = slog.New(slog.NewTextHandler(said, nil)), said
	h, err := pack.NewHost(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	return h, said
}

func wantSaid(t *testing.T, said *bytes.Buffer, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.ReplaceAll(said.String(), `\"`, `"`), part) {
			t.Errorf("want %q in:\n%s", part, said)
		}
	}
}

func TestANewNameGivesWayToAUsersOwn(t *testing.T) {
	t.Parallel()
	for _, gameFirst := range []bool{false, true} {
		newer, game := &newerRelease{setting: 1}, &olderGame{}
		packages := []pack.Package{newer, game}
		if gameFirst {
			slices.Reverse(packages)
		}
		h, said := startLogged(t, pack.Config{
			Packages: packages, Settings: map[string]any{"clip": "long"}, Scripts: []script.Backend{lua.New(), js.New()},
			Assets: fstest.MapFS{
				"a.lua": {Data: []byte(`print("lua", Clip.whose(), clip_whose(), clip_count(), Newer.count())`)},
				"a.js":  {Data: []byte(`print("js", Clip.whose(), clip_whose(), clip_count(), Newer.count())`)},
			},
		})
		e, err := h.SpawnData(map[string]any{"components": map[string]any{"clip": nil}})
		if clip := ecs.Get[usersClip](h.World(), e); err != nil || clip == nil || clip.Bullets != 6 {
			t.Errorf("the key gave %v, %v", clip, err)
		}
		if bullets, err := h.Custom(e, "Clip", "bullets"); bullets != 6.0 {
			t.Errorf("the bag gave %v, %v", bullets, err)
		}
		if form, err := h.Editor().Form("clip"); err != nil || form.Fields[0].Key != "bullets" {
			t.Errorf("the form is %v, %v", form, err)
		}
		if panels := h.Editor().Panels(); len(panels) != 1 || panels[0].HTML != "the game's" {
			t.Errorf("the panels are %v", panels)
		}
		_, err = h.SpawnData(map[string]any{"components": map[string]any{"clip": nil, "mask": nil}})
		enginetest.Contains(t, err, `requires the component "clip" of package jengine-newer, whose key has given way`)
		if game.setting != "long" || newer.setting != 1 {
			t.Errorf("the game read %q, and the engine %v", game.setting, newer.setting)
		}
		h.Spawn(pack.Script{Path: "a.lua"})
		h.Spawn(pack.Script{Path: "a.js"})

		// Go can still use the engine's component, and it is the one that the engine's others require.
		both := h.Spawn(pack.With(newClip{}), pack.With(newMask{}))
		if keys := h.ComponentsOf(both); newer.added != 1 || !slices.Equal(keys, []string{"mask"}) || h.Err() != nil {
			t.Errorf("OnAdd ran %d times, the keys are %v, and the error is %v", newer.added, keys, h.Err())
		}
		wantSaid(t, said,
			"lua\tthe game's\tthe game's\tthe game's\tthe engine's\n", "js\tthe game's\tthe game's\tthe game's\tthe engine's\n",
			`the component "clip" of package jengine-newer gives way to that of package clip`,
			`the bag "Clip" of package jengine-newer gives way to that of package clip`,
			`the setting "clip" of package jengine-newer gives way to that of package clip`,
			"the flat name clip_whose of package jengine-newer gives way to that of package clip, and is now jengine_newer_clip_whose",
			"package jengine-newer gets no namespace, only flat names: Clip is taken by package clip")
	}
}

func TestANewSettingGivesWayToAnotherPackageWithOurPrefix(t *testing.T) {
	t.Parallel()
	var ours, theirs float64
	_, said := startLogged(t, pack.Config{Settings: map[string]any{"clip": 3.0}, Packages: []pack.Package{
		pack.New(pack.Meta{Name: "jengine-render"}, func(h *pack.Host) error { return pack.Setting(h.GivingWay(), "clip", &ours) }),
		pack.New(pack.Meta{Name: "jengine-scores"}, func(h *pack.Host) error { return pack.Setting(h, "clip", &theirs) }),
	}})
	if ours != 0 || theirs != 3 {
		t.Errorf("the engine read %v, and the other package %v", ours, theirs)
	}
	wantSaid(t, said, `the setting "clip" of package jengine-render gives way to that of package jengine-scores`)
}

func TestANewNameIsOrdinaryWhenNobodyHasIt(t *testing.T) {
	t.Parallel()
	newer := &newerRelease{}
	h, said := startLogged(t, pack.Config{Packages: []pack.Package{newer}, Settings: map[string]any{"clip": 3.0}})
	e, err := h.SpawnData(map[string]any{"components": map[string]any{"clip": map[string]any{"size": 4.0}}})
	if err != nil {
		t.Fatal(err)
	}
	size, _ := h.Custom(e, "Clip", "size")
	whose, _ := h.Registry().Call("clip_whose")
	if size != 4.0 || whose != "the engine's" || newer.setting != 3 || said.Len() > 0 {
		t.Errorf("the bag gave %v, the call %v and the setting %v, with the log %q", size, whose, newer.setting, said)
	}
}

func TestANewNameGivesWayToWhatNoPackageRegistered(t *testing.T) {
	t.Parallel()
	newer := &newerRelease{setting: 1}
	h, said := startLogged(t, pack.Config{
		Packages: []pack.Package{newer}, Settings: map[string]any{"clip": "long"}, Scripts: []script.Backend{lua.New(), js.New()},
		Assets: fstest.MapFS{
			"a.lua": {Data: []byte(`Clip = Clip or {n = 1} clip_whose = clip_whose or function() return "mine" end print(Clip.n, clip_whose())`)},
			"a.js":  {Data: []byte(`class Clip { n = 2 }; function clip_whose() { return "mine" } print(new Clip().n, clip_whose())`)},
		},
	})
	h.Spawn(pack.Script{Path: "a.lua"})
	h.Spawn(pack.Script{Path: "a.js"})
	e, err := h.SpawnData(map[string]any{"custom": map[string]any{"Clip": map[string]any{"size": "long"}}})
	if size, _ := h.Custom(e, "Clip", "size"); err != nil || size != "long" || newer.setting != 1 || h.Err() != nil {
		t.Errorf("the free bag gave %v, %v, the setting is %v, and the error is %v", size, err, newer.setting, h.Err())
	}
	wantSaid(t, said, "1\tmine\n2\tmine\n", "the global Clip gives way to that of a.lua",
		`the bag "Clip" of package jengine-newer gives way to that of the game`,
		`package jengine-newer ignores a setting: settings.clip: want a number, got "long"`)
}

func TestABagThatGivesWayIsAComponentThatScriptsOnlyRead(t *testing.T) {
	t.Parallel()
	type writable struct {
		On bool `script:"write"`
	}
	_, err := pack.NewHost(pack.Config{Packages: []pack.Package{pack.Func(func(h *pack.Host) error {
		pack.RegisterBag(h.GivingWay(), pack.Bag[writable]{Name: "Lamp"})
		pack.RegisterBag(h.GivingWay(), pack.Bag[newClip]{Name: "Purse", Read: func(ecs.Entity) *newClip { return &newClip{99} }})
		return nil
	})}})
	enginetest.Contains(t, err, `"Lamp"`, "no field for scripts to write", `"Purse"`, "must be a component")
}
