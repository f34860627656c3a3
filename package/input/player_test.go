package input_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

func TestTwoPlayersShareAKeyboard(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	one, two := in.Player(1), in.Player(2)
	g.Report(one.Bind("left", "a"))
	g.Report(two.Bind("left", input.Left))
	in.Press(input.Left, input.Space)
	g.Frames(1)
	wantState(t, one.Device, "left", "up")
	wantState(t, two.Device, "left", "down+pressed")
	wantState(t, one.Device, "jump", "down+pressed")
	wantState(t, two.Device, "jump", "up")
	in.Inject(padPress(2, input.PadA))
	g.Frames(1)
	wantState(t, one.Device, "jump", "down")
	wantState(t, two.Device, "jump", "down+pressed")
	if got := fmt.Sprint(in.Actions(), two.Actions(), two.Bindings("jump")); got != "[jump] [jump left] [space pad_a]" {
		t.Errorf("the actions and bindings are %s", got)
	}
}

func TestPlayersJoinInTheOrderThatTheyPress(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	var joined []string
	pack.Keep(g.Host, "joined", &joined)
	input.Joined.On(g.Host, func(n int) { joined = append(joined, fmt.Sprint(n, in.Player(n).Devices())) })
	g.Report(in.Player(3).Bind("jump", input.Enter))
	g.Report(in.OpenJoining("jump", 3))
	g.StartSyncTest()
	g.Frames(1)

	in.Inject(padPress(4, input.PadA), padPress(5, input.PadB))
	in.Tap(input.Space)
	g.Frames(1)
	wantState(t, in.Player(1).Device, "jump", "up")
	wantState(t, in.Device, "jump", "up")
	in.Press(input.Space, input.Enter)
	g.Frames(1)
	wantState(t, in.Player(1).Device, "jump", "up")
	wantState(t, in.Player(2).Device, "jump", "down+pressed")
	wantState(t, in.Player(3).Device, "jump", "up")
	in.Inject(padPress(6, input.PadA))
	g.Frames(1)
	if want := []string{"1 {false 4}", "2 {true 0}", "3 {true 0}"}; !slices.Equal(joined, want) {
		t.Errorf("%q joined, want %q", joined, want)
	}

	in.CloseJoining()
	in.Player(2).Leave()
	wantState(t, in.Player(2).Device, "jump", "released")
	in.Inject(padPress(7, input.PadA))
	if g.Frames(1); !slices.Equal(in.Players(), []int{1, 3}) {
		t.Errorf("the players are %v", in.Players())
	}
}

func TestAPlayersCaptureHearsOnlyTheirDevices(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	two := in.Player(2)
	g.Report(two.Join(input.Devices{Pad: 3}))
	two.Capture(g.Host, func(b input.Button) { g.Report(two.Rebind("jump", b)) })
	in.Press("k")
	in.Inject(padPress(1, input.PadX), padPress(3, input.PadY))
	g.Frames(1)
	two.Capture(g.Host, func(input.Button) { t.Error("a capture that was cancelled is called") })
	in.CancelCaptures()
	in.Inject(padPress(3, input.PadB))
	g.Frames(1)
	if got := fmt.Sprint(two.Bindings("jump"), in.Bindings("jump")); got != "[space pad_y] [space pad_a]" {
		t.Errorf("the player's bindings and the shared ones are %s", got)
	}
	if two.Unbind("jump"); !slices.Equal(two.Bindings("jump"), in.Bindings("jump")) {
		t.Errorf("unbound, the player has %v", two.Bindings("jump"))
	}
}

func TestASaveHoldsPlayersBindingsButNotTheirDevicesOrSettings(t *testing.T) {
	t.Parallel()
	saving, savedInput := start(t)
	saving.Report(savedInput.Player(2).Bind("jump", "j"))
	saving.Report(savedInput.Player(1).Join(input.Devices{Pad: 5}))
	saving.Frames(1)

	g, in := start(t)
	zone := input.DeadZone{Size: 0.1, Radial: true}
	g.Report(in.SetDeadZone(zone))
	g.Report(in.Player(2).Join(input.Devices{Keyboard: true}))
	g.Frames(1)
	g.Report(g.LoadJSON(saving.SaveJSON()))
	in.Press("j")
	g.Frames(1)
	wantState(t, in.Player(2).Device, "jump", "down+pressed")
	if in.DeadZone() != zone || !slices.Equal(in.Players(), []int{2}) {
		t.Errorf("the dead zone is %v, and the players are %v", in.DeadZone(), in.Players())
	}
}

func TestSenselessPlayersAndSettingsAreNamed(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	for want, err := range map[string]error{
		"no player 0":           in.Player(0).Bind("jump"),
		"no player 9":           in.Player(9).Join(input.Devices{Pad: 1}),
		"no player -1":          in.Player(-1).Rumble(input.Rumble{}),
		"no gamepad 9":          in.Player(1).Join(input.Devices{Pad: 9}),
		"must join with":        in.Player(1).Join(input.Devices{}),
		`unknown action "jmup"`: in.Rebind("jmup", "j"),
		`unknown button "spac"`: in.Rebind("jump", "spac"),
		`unknown button "go"`:   in.OpenJoining("go", 2),
		"can join, not 9":       in.OpenJoining("jump", 9),
		"above 0, not 0":        in.SetRepeat(0, 1),
		"below 1, not NaN":      in.SetDeadZone(input.DeadZone{Size: math.NaN()}),
		"from 0 to 1, not 2":    in.Rumble(input.Rumble{Strong: 2}),
		"60 seconds, not 61":    in.Rumble(input.Rumble{Seconds: 61}),
	} {
		enginetest.Contains(t, err, want)
	}
	in.Player(99).Down("jump")
	g.WantError("no player 99")
}

func TestRebindingSwapsWithTheActionThatHadTheButton(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		jump, fire []input.Button
		chosen     input.Button
		want       string
	}{
		"only the first key goes":     {[]input.Button{"a", "b", "pad_a"}, []input.Button{"f"}, "c", "[c b pad_a] [f]"},
		"a gamepad leaves the keys":   {[]input.Button{"a", "pad_a", "stick_up"}, nil, "pad_b", "[a pad_b stick_up] []"},
		"the mouse counts as a key":   {[]input.Button{"pad_a", "a"}, nil, "mouse_right", "[pad_a mouse_right] []"},
		"another action has it":       {[]input.Button{"a"}, []input.Button{"pad_x", "f"}, "f", "[f] [pad_x a]"},
		"there is none to give back":  {[]input.Button{"a"}, []input.Button{"pad_x", "f"}, "pad_x", "[a pad_x] [f]"},
		"the other has both":          {[]input.Button{"a"}, []input.Button{"f", "a"}, "f", "[f] [a]"},
		"it is the action's second":   {[]input.Button{"a", "b"}, nil, "b", "[b a] []"},
		"it is the first, and shared": {[]input.Button{"a"}, []input.Button{"a"}, "a", "[a] [a]"},
	} {
		g, in := start(t)
		g.Report(in.Bind("jump", c.jump...))
		g.Report(in.Bind("fire", c.fire...))
		shared := fmt.Sprint(in.Bindings("jump"), in.Bindings("fire"))
		two := in.Player(2)
		g.Report(two.Rebind("jump", c.chosen))
		if got := fmt.Sprint(two.Bindings("jump"), two.Bindings("fire")); got != c.want {
			t.Errorf("%s: the player has %s, want %s", name, got, c.want)
		}
		if got := fmt.Sprint(in.Bindings("jump"), in.Bindings("fire")); got != shared {
			t.Errorf("%s: a player's choice changed the shared bindings to %s", name, got)
		}
		g.Report(in.Rebind("jump", c.chosen))
		if got := fmt.Sprint(in.Bindings("jump"), in.Bindings("fire")); got != c.want {
			t.Errorf("%s: the shared bindings are %s, want %s", name, got, c.want)
		}
	}
}
