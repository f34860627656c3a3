package input_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

const settingsInLua = `
function init()
  Input.bind("left", {"a", "pad_left"})
  Input.player_bind(2, "left", {})
  Input.set_dead_zone({size = 0.1, radial = true})
  Input.capture(function(button)
    Input.rebind("left", button)
    Storage.save("bindings", Input.save_bindings())
    Input.bind("left", {"z"})
    Input.load_bindings(Storage.load("bindings"))
    print(Input.display_name(Input.bindings("left")[1]), Input.any_pressed(), Input.last_device(), Input.dead_zone().radial)
    Input.open_joining("pad_start", 2)
  end)
  Input.on_join(function(player) print("joined", player, Input.player_devices(player).pad) end)
  Input.on_focus_lost(function() print("away", Input.focused()) end)
  Input.on_closing(function() Input.cancel_close() end)
end
function update()
  if Input.player_repeated(1, "left") then print("left", Input.player_axis(1, "left", "pad_right")) end
end`

const settingsInJavaScript = `
function init() {
  Input.bind("left", ["a", "pad_left"])
  Input.player_bind(2, "left", [])
  Input.set_dead_zone({size: 0.1, radial: true})
  Input.capture(button => {
    Input.rebind("left", button)
    Storage.save("bindings", Input.save_bindings())
    Input.bind("left", ["z"])
    Input.load_bindings(Storage.load("bindings"))
    print(Input.display_name(Input.bindings("left")[0]), Input.any_pressed(), Input.last_device(), Input.dead_zone().radial)
    Input.open_joining("pad_start", 2)
  })
  Input.on_join(player => print("joined", player, Input.player_devices(player).pad))
  Input.on_focus_lost(() => print("away", Input.focused()))
  Input.on_closing(() => Input.cancel_close())
}
function update() {
  if (Input.player_repeated(1, "left")) print("left", Input.player_axis(1, "left", "pad_right"))
}`

func TestScriptsRebindJoinAndHearOfTheWindow(t *testing.T) {
	t.Parallel()
	for file, source := range map[string]string{"settings.lua": settingsInLua, "settings.js": settingsInJavaScript} {
		g := enginetest.Start(t, enginetest.Assets(map[string]string{file: source}), jengine.WithScripts(lua.New(), js.New()))
		g.Spawn(pack.Script{Path: pack.Asset(file)})
		g.Frames(1)
		g.StartSyncTest()
		for _, event := range []input.Event{
			{Button: input.Left, Value: 1}, padPress(3, input.PadStart), padPress(3, input.PadLeft),
			{Kind: input.FocusChanged}, {Kind: input.FocusChanged}, {Kind: input.CloseRequested},
		} {
			input.From(g.Host).Inject(event)
			g.Frames(1)
		}
		const want = "Left arrow left keyboard true joined 1 3 left -1 away false"
		if got := strings.Join(strings.Fields(g.Output.String()), " "); got != want || g.Quitting() {
			t.Errorf("%s printed %q, want %q; quitting is %v", file, got, want, g.Quitting())
		}
	}
}

func TestAGamesOwnCommandKeepsANameThatInputHasAdded(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(pack.New(pack.Meta{Name: "mine", Version: "1.0.0"}, func(h *pack.Host) error {
		script.Query0(h.Commands(), "input_actions()", "The game's own.", func() (string, error) { return "mine", nil })
		return nil
	})))
	if got := g.Call("input_actions"); got != "mine" {
		t.Errorf("it gives %v", got)
	}
}

func TestAScriptNamesThePlayerFirst(t *testing.T) {
	t.Parallel()
	const source = `
function init()
  Input.bind("jump", {"space", "pad_a"})
  Input.player_bind(2, "dash", {"pad_y"})
  Input.player_capture(2, function(button)
    Input.player_rebind(2, "jump", button)
    print(Input.player_actions(2)[1], Input.actions()[1])
    print(Input.player_bindings(2, "jump")[2], Input.player_bindings(2, "dash")[1], Input.bindings("jump")[2])
    Input.player_drive(2, "dash", 0.75)
  end)
end`
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"two.lua": source}), jengine.WithScripts(lua.New()))
	g.Spawn(pack.Script{Path: "two.lua"})
	in := input.From(g.Host)
	in.Inject(padPress(1, input.PadX), padPress(2, input.PadY))
	g.Frames(1)
	if got, want := g.Output.String(), "dash\tjump\npad_y\tpad_a\tpad_a\n"; got != want {
		t.Errorf("it printed %q, want %q", got, want)
	}
	if got := in.Player(2).Value("dash"); got != 0.75 {
		t.Errorf("the player's action is driven to %v", got)
	}
}
