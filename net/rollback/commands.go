package rollback

import (
	"errors"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (s *System) registerCommands() {
	rollback := s.host.GivingWay().Commands().Namespace("Rollback", "rollback_")
	script.Query0(rollback, "in_match()", "Whether this script runs in an online match, and not on one sofa or in a player's own engine.",
		func() (bool, error) { return s.InMatch(), nil })
	script.Query1(rollback, "player(seat)", "The option player that whoever has a seat gave to Online.join. It works in the match too.",
		func(seat int) (any, error) { return s.Player(seat), nil })
	script.Query0(rollback, "stats()", "How the match stands for this peer.", func() (Stats, error) { return s.Stats(), nil })
	script.Command1(rollback, "set_input_delay(ticks)", "Says by how many ticks, from 0 to 15, this player's input is held back.",
		s.SetInputDelay)
	script.Command1(rollback, "set_window(ticks)", "Says how many ticks, from 1 to 60, this peer may guess before it waits.", s.SetWindow)
	script.Command1(rollback, "use_own_camera(own)", "Says whether the match is seen through this engine's camera.", func(own bool) error {
		s.UseOwnCamera(own)
		return nil
	})
	script.Command2(rollback, "on(name, fn)", "Calls fn(data) for each message of a name that the match emits, once its tick is confirmed.",
		func(name string, fn script.Func) error {
			owner, call := s.host.Callback(fn)
			On(owner, name, func(data any) { call(data) })
			return nil
		})
	script.Query3(rollback, "get(name, key, field?)", "Entity.get for the match's entity of a name. Nothing if there is none.",
		func(name, key, field string) (any, error) { return s.readMatch(name, key, field, (*pack.Host).Field) })
	script.Query3(rollback, "get_custom(name, bag, field?)", "Entity.get_custom for the match's entity of a name. Nothing if there is none.",
		func(name, bag, field string) (any, error) { return s.readMatch(name, bag, field, (*pack.Host).Custom) })
}

func (s *System) readMatch(name, key, field string, read func(*pack.Host, ecs.Entity, string, string) (any, error)) (any, error) {
	if s.InMatch() {
		return nil, errors.New("this is for a player's own engine: in the match, use Entity")
	}
	match := s.Match()
	if match == nil || match.Find(name) == 0 {
		return nil, nil
	}
	data, err := read(match, match.Find(name), key, field)
	if err != nil {
		return nil, err
	}
	return wire.Plain(data) // it refuses a function, which could change the match
}
