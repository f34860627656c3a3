package input

import (
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// MaxPlayers is the number of players who can share one machine.
const MaxPlayers = 8

// Joined carries the number of a player who has joined by pressing a button. See [State.OpenJoining].
var Joined = pack.NewHook[int]("input.Joined")

// Devices is what a player holds. Several players may hold the same.
type Devices struct {
	Keyboard bool `doc:"The keyboard, with the mouse and the touch screen."`
	Pad      int  `doc:"A gamepad's number, or 0 for none."`
}

func (d Devices) sources() sourceSet {
	var sources sourceSet
	if d.Keyboard {
		sources |= keyboardAndScreen
	}
	if d.Pad != 0 {
		sources |= only(d.Pad)
	}
	return sources
}

// Player reads only one player's devices, through their own bindings or else those that all players share.
//
// While nobody has joined, each player has the gamepad of their number and player 1 has the keyboard too, but the keys that
// a player binds work for them all the same. So two share a keyboard just by binding different keys. Once anyone has joined,
// players have only the devices that they joined with.
type Player struct{ Device }

// Player returns a player, counted from 1 to [MaxPlayers]. Using any other is an error.
func (s *State) Player(number int) *Player {
	return &Player{Device: Device{state: s, player: number, isPlayer: true}}
}

// shared returns the stand-in for a player whose bindings are those that all players share.
func (s *State) shared() *Player { return &Player{Device: s.Device} }

// party is who has joined, and with what. A save holds none of it, since the gamepads will have changed.
type party struct {
	joined     [1 + MaxPlayers]Devices `keep:"memory"` // by the player's number; zero for one who has not joined
	count      int                     `keep:"memory"` // of those who have
	joinButton Button                  `keep:"memory"` // empty unless joining is open
	most       int                     `keep:"memory"` // the last player who may join by it
}

func (p *party) hasJoined(number int) bool { return p.joined[number] != Devices{} }

func (p *party) devicesOf(number int) Devices {
	if p.count > 0 {
		return p.joined[number]
	}
	return Devices{Keyboard: number == 1, Pad: number}
}

// ownSources returns the sources that a player's own bindings are read from.
func (p *party) ownSources(number int) sourceSet {
	devices := p.devicesOf(number)
	devices.Keyboard = devices.Keyboard || p.count == 0
	return devices.sources()
}

// isHeld reports whether a player who has joined holds a source.
func (p *party) isHeld(source int) bool {
	return slices.ContainsFunc(p.joined[:], func(d Devices) bool { return d.sources().has(source) })
}

// Players lists the numbers of the players who have joined.
func (s *State) Players() []int {
	var numbers []int
	for number := 1; number <= MaxPlayers; number++ {
		if s.party.hasJoined(number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// Devices returns what the player holds. A gamepad that is unplugged stays theirs, for when it is back.
func (p *Player) Devices() Devices {
	if err := p.check(); err != nil {
		p.state.host.Report(err)
		return Devices{}
	}
	return p.state.party.devicesOf(p.player)
}

// Join gives the player some devices, in place of any that they had. A button that is already held is not a new press.
func (p *Player) Join(devices Devices) error {
	if err := p.check(); err != nil {
		return err
	}
	if devices == (Devices{}) {
		return fmt.Errorf("player %d must join with the keyboard or a gamepad", p.player)
	}
	if err := p.state.Pad(devices.Pad).check(); err != nil {
		return err
	}
	p.state.setDevices(p.player, devices)
	return nil
}

// Leave frees the player's devices and their number. Their bindings stay.
func (p *Player) Leave() {
	if err := p.check(); err != nil {
		p.state.host.Report(err)
		return
	}
	p.state.setDevices(p.player, Devices{})
}

func (s *State) setDevices(number int, devices Devices) {
	s.party.joined[number] = devices
	s.party.count = len(s.Players())
	s.updateAll(s.setWithoutPress)
	s.dropForeignPresses()
}

// dropForeignPresses takes from each player this frame's presses on devices that are no longer theirs.
func (s *State) dropForeignPresses() {
	drop := func(state *controlState, buttons []Button, sources sourceSet) {
		if state.frameEdges.pressed && !state.down {
			s.retract(state, state.value, s.countPresses(buttons, sources))
		}
	}
	for view := playerView(1); view < viewCount; view++ {
		for i := range s.seen.buttons {
			button := &s.seen.buttons[i]
			drop(&button.states[view], []Button{button.name}, s.sourcesOf(view))
		}
		for i := range s.actions {
			a := &s.actions[i]
			drop(&a.states[view], a.buttons, s.actionSources(a, view))
		}
	}
}

// OpenJoining lets players 1 to most join by pressing a button or an action, until [State.CloseJoining]. A press on a device
// that nobody holds gives that device to the first player who has not joined. A key that such a player has bound to the action
// for themselves gives them the keyboard, even if it is held: that is how two share one. The press is taken, and [Joined] is emitted.
func (s *State) OpenJoining(button Button, most int) error {
	if most < 1 || most > MaxPlayers {
		return fmt.Errorf("from 1 to %d players can join, not %d", MaxPlayers, most)
	}
	isAction := slices.ContainsFunc(s.actions, func(a action) bool { return a.name == button })
	if !isAction && !s.isButton[button] {
		return unknownButtonError(button, s.Actions())
	}
	s.party.joinButton = button
	s.party.most = most
	return nil
}

// CloseJoining stops more players from joining by a press. Those who have joined stay.
func (s *State) CloseJoining() { s.party.most = 0 }

// joinByPresses lets in the players whose presses, in this frame, ask for it.
func (s *State) joinByPresses() {
	for i := range s.seen.presses {
		pressed := s.seen.presses[i]
		number := s.joinerOf(pressed)
		if number == 0 {
			continue
		}
		devices := Devices{Pad: pressed.source}
		if keyboardAndScreen.has(pressed.source) {
			devices = Devices{Keyboard: true}
		}
		s.take(pressed.button, only(pressed.source))
		s.setDevices(number, devices)
		Joined.Emit(s.host, number)
	}
}

// joinerOf returns the number of the player who joins by a press, or 0.
func (s *State) joinerOf(pressed press) int {
	if pressed.taken {
		return 0
	}
	party := &s.party
	first := 0
	for number := 1; number <= party.most; number++ {
		if party.hasJoined(number) || !s.meansJoin(pressed.button, number) {
			continue
		}
		isOwnKey := keyboardAndScreen.has(pressed.source) && s.findAction(party.joinButton, number) != nil
		if isOwnKey {
			return number
		}
		if first == 0 && !party.isHeld(pressed.source) {
			first = number
		}
	}
	return first
}

// meansJoin reports whether a button is the one to join by, in a player's bindings.
func (s *State) meansJoin(b Button, player int) bool {
	if a := s.actionFor(s.party.joinButton, player); a != nil {
		return a.uses(b)
	}
	return b == s.party.joinButton
}
