package server

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

func (s *System) registerCommands() {
	room := s.host.GivingWay().Commands().Namespace("Room", "room_")
	s.registerListeners(room)
	script.Command3(room, "send(seat, name, data?)", "Gives one player a message.", s.Send)
	script.Command2(room, "broadcast(name, data?)", "Gives every player and spectator a message.", s.Broadcast)
	script.Query0(room, "info()", "The room's code, kind, options and counts. Nothing outside a room.", func() (*net.RoomInfo, error) {
		if !s.InRoom() {
			return nil, nil
		}
		return new(s.Info()), nil
	})
	script.Query0(room, "seats()", "The numbers of the seats that have players.", func() ([]int, error) { return s.Seats(), nil })
	script.Query1(room, "player(seat)", "Who has a seat. Nothing if it is free.", func(seat int) (*Player, error) {
		if player, isTaken := s.Player(seat); isTaken {
			return &player, nil
		}
		return nil, s.checkSeat(seat)
	})
	script.Query1(room, "input(seat)", "What a player does in this tick.", func(seat int) (net.Input, error) {
		return s.Input(seat), s.checkSeat(seat)
	})
	script.Query3(room, "axis(seat, negative, positive)", "How far a player pushes one action, less another. It is quicker than input.",
		s.axisForScript)
	script.Query2(room, "as_seen_by(seat, fn)", "Calls fn with others' entities where a player saw them, and gives its result.",
		func(seat int, fn script.Func) (result any, err error) {
			s.AsSeenBy(seat, func() { result, err = script.Call[any](fn) })
			return result, errors.Join(err, s.checkSeat(seat))
		})
	script.Command1(room, "snap(e)", "Has clients show an entity in its new place at once.", s.Snap)
	script.Command2(room, "kick(seat, reason?)", "Takes a player's seat, and shows them the reason.", s.Kick)
	script.Command1(room, "set_locked(locked)", "Says whether the room refuses new players.", func(locked bool) error {
		s.SetLocked(locked)
		return nil
	})
	script.Command1(room, "finish(reason?)", "Ends the room as this tick does, and shows its clients the reason.", func(reason string) error {
		s.Finish(reason)
		return nil
	})
}

func (s *System) axisForScript(seat int, negative, positive string) (float64, error) {
	if !s.InRoom() { // as with Room.input, every seat is at rest
		return 0, nil
	}
	if err := s.checkSeat(seat); err != nil {
		return 0, err
	}
	actions := s.setup.Kind.Actions
	for _, name := range []string{negative, positive} {
		if !slices.Contains(actions, name) {
			return 0, fmt.Errorf("the room has no action %q%s", name, plaindata.Hint(name, actions))
		}
	}
	return s.Input(seat).Axis(negative, positive), nil
}

func (s *System) registerListeners(room *script.Group) {
	onSeat := func(signature, doc string, hook pack.Hook[int]) {
		script.Command1(room, signature, doc, func(fn script.Func) error {
			owner, _ := s.host.Callback(fn)
			hook.On(owner, func(seat int) { s.callForClient(fn, signature, seat) })
			return nil
		})
	}
	onSeat("on_join(fn)", "Calls fn(seat) when a player takes a seat.", Joined)
	onSeat("on_leave(fn)", "Calls fn(seat) when a seat is given up.", Left)
	onSeat("on_drop(fn)", "Calls fn(seat) when a player's connection ends, and their seat is held.", Dropped)
	onSeat("on_return(fn)", "Calls fn(seat) when a player whose connection had ended is back.", Returned)
	script.Command1(room, "on_drain(fn)", "Calls fn() when the server begins to shut down.", func(fn script.Func) error {
		owner, call := s.host.Callback(fn)
		Draining.On(owner, func(struct{}) { call() })
		return nil
	})
	script.Command3(room, "on(name, fn, example?)",
		"Calls fn(seat, data) for each message of a name. A client whose data is not like the example loses its seat.", s.listenInScript)
	script.Command1(room, "add_rule(fn)", `Has fn(seat, e) say who sees the entities that are sent to "rule".`, func(fn script.Func) error {
		owner, _ := s.host.Callback(fn)
		AddRule(owner, func(seat int, e ecs.Entity) bool {
			maySee, err := script.Call[any](fn, seat, e)
			s.host.Report(err)
			return maySee == true
		})
		return nil
	})
}

func (s *System) listenInScript(name string, fn script.Func, example any) error {
	owner, _ := s.host.Callback(fn)
	listen(owner, name, func(m *message) error {
		if err := checkShape(m.data, example); err != nil {
			return err
		}
		s.callForClient(fn, fmt.Sprintf("on(%q, fn)", name), m.seat, m.data)
		return nil
	})
	return nil
}

// callForClient calls a script's function with what a client has caused. An error does not stop the script, as it would anywhere
// else: one client's odd data must not end the rules for all.
func (s *System) callForClient(fn script.Func, call string, args ...any) {
	if err := script.Do(fn, args...); err != nil && !errors.Is(err, script.ErrClosed) {
		s.host.Report(fmt.Errorf("in Room.%s: %w", call, err))
	}
}
