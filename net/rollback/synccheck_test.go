package rollback

import (
	"image"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script/lua"
)

// syncTestOnSofa plays a rollback room's scene under the sync test, while keys are pressed and the window is widened.
func syncTestOnSofa(t *testing.T, roomFields, source string) *enginetest.Game {
	g := enginetest.Start(t, jengine.WithScripts(lua.New()), jengine.WithPackages(net.New(), online.New(), New()), jengine.WithProject(fstest.MapFS{
		"project.jengine": {Data: []byte(`{"settings": {"fill_window": true, "actions": {"jump": ["space"], "run": ["q"]},
			"rooms": {"duel": {"scene": "scenes/main.scene", "mode": "rollback"` + roomFields + `}}}}`)},
		"assets/scenes/main.scene": {Data: []byte(`{"entities": [{"components": {"transform": {}, "script": {"path": "hero.lua"}}}]}`)},
		"assets/hero.lua":          {Data: []byte(source)},
	}))
	g.StartSyncTest()
	g.Frames(2)
	render.From(g.Host).FitWindow(image.Pt(1000, 360))
	for _, key := range []input.Button{"q", input.Space, "f1", "f2", "f2"} {
		input.From(g.Host).Tap(key)
		if !g.Quitting() {
			g.Frames(1)
		}
	}
	return g
}

func TestTheSyncTestPassesWhatWorksOnline(t *testing.T) {
	for name, source := range map[string]string{
		"the overlay's keys": ``,
		"the window's shape": `function update() state.width = Render.screen_area().w end`,
	} {
		t.Run(name, func(t *testing.T) {
			if g := syncTestOnSofa(t, "", source); g.SyncTested() != 6 {
				t.Errorf("%d frames were checked", g.SyncTested())
			}
		})
	}
}

func TestTheSyncTestKnowsTheRoomsActionsAndLimits(t *testing.T) {
	syncTestOnSofa(t, `, "actions": ["jump", "q"]`, `function update() state.on = Input.pressed("q") or Input.pressed("jump") end`)
	syncTestOnSofa(t, `, "actions": ["jump"]`, `function update() state.on = Input.pressed("run") end`).WantError("would differ online")
	syncTestOnSofa(t, "", `function init() coroutine.wrap(function() wait(1) end)() end`).WantError("frame 2 could not be rewound online", "wait")
}

func TestAClientUnderTheSyncTestJoinsAndReconnects(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2}, brawl)
	a := tb.client(net.BadLine{Delay: 20 * time.Millisecond, CutEvery: time.Second})
	a.StartSyncTest()
	tb.Ask(a.Client, "match", online.Options{})
	b := tb.join(lineOf(20), online.Options{})
	tb.Steps(240)
	wantAgreement(t, 150, a, b)
}

func TestTheSyncTestLetsASofaPlayerJoinByAPress(t *testing.T) {
	var joined []int
	g := enginetest.Start(t, jengine.WithPackages(net.New(), online.New(), New(WithSharedScenes("sofa"))),
		jengine.WithScene("sofa", func(h *pack.Host) error {
			bindKeys(h)
			pack.Keep(h, "joined", &joined)
			input.Joined.On(h, func(player int) { joined = append(joined, player) })
			return input.From(h).OpenJoining("fire", 2)
		}))
	g.StartSyncTest()
	g.Frames(3)
	input.From(g.Host).Press(input.Space)
	g.Frames(3)
	if !slices.Equal(joined, []int{1}) || g.SyncTested() != 5 {
		t.Errorf("%v joined, in %d checked frames", joined, g.SyncTested())
	}
}
