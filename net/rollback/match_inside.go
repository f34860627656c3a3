package rollback

import (
	"strings"

	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/rollback/internal/timeline"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// arrivalsPriority has players join before the game's own systems run.
const arrivalsPriority = -1000

// matchState is the package as a match's engine has it. It makes each seat one of input's players.
type matchState struct {
	host  *pack.Host
	keys  *input.State
	setup *setup

	seats   seating
	actions actionList
}

// seating is who has each seat, by a move's Player.
type seating struct {
	now, announced [wire.MaxMatchSeats]int `keep:"memory"`
}

func (m *matchState) install(h *pack.Host) error {
	m.host, m.keys = h, input.From(h)
	install(h).inside = m
	if m.setup.Rules != h.Rules() {
		pack.Provide(h, m.setup.Rules)
	}
	pack.Keep(h, "seating", &m.seats)
	pack.Keep(h, "actions", &m.actions)
	h.System("arrivals", pack.PhasePreUpdate, arrivalsPriority, func(float64) { m.announceArrivals() })
	return pack.Setting(h.GivingWay(), roomsSetting, new(any)) // or else the log would say that nobody reads it
}

// feed gives input the moves of the tick that is about to run.
func (m *matchState) feed(moves timeline.Moves) {
	for i, move := range moves {
		player := m.keys.Player(i + 1)
		m.seatPlayer(player, i+1, move.Player)
		for at, action := range m.actions.names {
			if push := move.Push(at); push > 0 {
				_ = player.Drive(action, push) // it fails only for an action that this player does not have
			}
		}
	}
}

func (m *matchState) seatPlayer(player *input.Player, seat, who int) {
	if who == m.seats.now[seat-1] {
		return
	}
	m.seats.now[seat-1] = who
	if who == 0 {
		player.Leave()
		return
	}
	m.host.Report(player.Join(input.Devices{Pad: seat})) // there is no gamepad, but a player must hold something
}

// announceArrivals waits for the tick, so that a scene's first players are announced once it has started.
func (m *matchState) announceArrivals() {
	for i, who := range m.seats.now {
		isNew := who != 0 && who != m.seats.announced[i]
		m.seats.announced[i] = who
		if isNew {
			input.Joined.Emit(m.host, i+1)
		}
	}
}

// playerData returns a new copy, or nil if the seat is empty or a server has sent none that can be read.
func (m *matchState) playerData(seat int) any {
	if seat < 1 || seat > len(m.seats.now) {
		return nil
	}
	who := m.seats.now[seat-1]
	if who < 1 || who > len(m.setup.Players) {
		return nil
	}
	data, _ := wire.ParseData(m.setup.Players[who-1])
	return data
}

// seal is the [pack.Tape] of a match. It gives nothing, and as it says that it is replaying, no package reaches outside.
type seal struct {
	host      *pack.Host
	hasWarned bool
}

func installSeal(h *pack.Host) error {
	pack.Provide[pack.Tape](h, &seal{host: h})
	return nil
}

func (*seal) Replaying() bool { return true }

func (s *seal) Pass(channel string, _ func() [][]byte) [][]byte {
	if isOwnAffair(channel) && !s.hasWarned && s.host.Scene() != "" {
		s.hasWarned = true
		s.host.Logger().Warn(ownAffairError(channel).Error())
	}
	return nil
}

// isOwnAffair reports whether a channel of [pack.Host.Outside] is used only when a game asks for what one machine has. Others are
// polled in every frame.
func isOwnAffair(channel string) bool {
	return strings.HasPrefix(channel, "storage ") || channel == "net.socket" || channel == "async"
}
