package online

import (
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (s *System) registerCommands() {
	online := s.host.GivingWay().Commands().Namespace("Online", "online_")
	script.Command3(online, "join(url, room, options?)", "Leaves any room, and asks a server for a seat in a room of a kind.", s.Join)
	script.Command0(online, "leave()", "Gives up the seat.", func() error {
		s.Leave()
		return nil
	})
	script.Command2(online, "send(name, data?)", "Gives the room a message.", s.Send)
	script.Command2(online, "on(name, fn)", "Calls fn(data) for each of the room's messages of a name.",
		func(name string, fn script.Func) error {
			owner, call := s.host.Callback(fn)
			On(owner, name, func(data any) { call(data) })
			return nil
		})
	script.Command2(online, "list(url, fn)", "Asks a server for its public rooms, and calls fn(rooms, error) once.", s.listForScript)
	script.Command1(online, "set_aim(point)", "Sets a point that travels with the input from now on.", s.SetAim)
	s.registerStatusCommands(online)
	s.registerEntityCommands(online)
}

func (s *System) listForScript(url string, fn script.Func) error {
	owner, call := s.host.Callback(fn)
	List(owner, url, func(rooms []net.RoomInfo, err error) {
		if err != nil {
			call(rooms, err.Error())
		} else {
			call(rooms)
		}
	})
	return nil
}

func (s *System) registerStatusCommands(online *script.Group) {
	script.Query0(online, "status()", "How the client stands.", func() (Status, error) { return s.Status(), nil })
	script.Command1(online, "on_status(fn)", "Calls fn(status) as a frame starts, if that has changed.", func(fn script.Func) error {
		owner, call := s.host.Callback(fn)
		StatusChanged.On(owner, func(status Status) { call(status) })
		return nil
	})
	script.Query0(online, "reason()", "Why the client has failed or been let go, in words for a player. Otherwise empty.",
		func() (string, error) { return s.Reason(), nil })
	script.Query0(online, "cause()", "Why the client has failed or been let go, as a word for a program. Otherwise empty.",
		func() (Cause, error) { return s.Cause(), nil })
	script.Query0(online, "seat()", "The client's seat, from 1. It is 0 for a spectator, and outside a room.",
		func() (int, error) { return s.Seat(), nil })
	script.Query0(online, "room()", "The room as it was when the client last connected. Nothing outside one.", func() (*net.RoomInfo, error) {
		if info, isIn := s.Room(); isIn {
			return &info, nil
		}
		return nil, nil
	})
	script.Query0(online, "ping()", "The seconds that a message takes to the room and back.", func() (float64, error) { return s.Ping(), nil })
	script.Query0(online, "silence()", "The seconds since anything came from the room, or 0 outside one.",
		func() (float64, error) { return s.Silence(), nil })
}

func (s *System) registerEntityCommands(online *script.Group) {
	script.Command1(online, "on_appear(fn)", "Calls fn(e) for each entity that the room comes to show.", func(fn script.Func) error {
		owner, call := s.host.Callback(fn)
		Appeared.On(owner, func(e ecs.Entity) { call(e) })
		return nil
	})
	script.Query1(online, "owns(e)", "Whether an entity belongs to the client's seat.",
		func(e ecs.Entity) (bool, error) { return s.Owns(e), nil })
	script.Query1(online, "owner(e)", "The seat that an entity belongs to, or 0.", func(e ecs.Entity) (int, error) {
		return s.replicaOrZero(e).Owner, nil
	})
	script.Query1(online, "id(e)", "The room's id for an entity, to name it in a message. Nothing if it is not the room's.",
		func(e ecs.Entity) (*ecs.Entity, error) { return unlessZero(s.replicaOrZero(e).ID), nil })
	script.Query1(online, "entity(id)", "The entity that shows one of the room's. Nothing if the client does not see it.",
		func(id ecs.Entity) (*ecs.Entity, error) { return unlessZero(s.Entity(id)), nil })
	script.Query1(online, "shown_at(e)", "An entity's place in the world, with what is left of a correction's slide.",
		func(e ecs.Entity) (pack.Vec, error) { return s.ShownAt(e), s.host.Check(e) })
	script.Command2(online, "predict(e, fn)", "Has fn(e, input, dt) move an entity before each fixed step, while the client owns it.",
		func(e ecs.Entity, fn script.Func) error {
			owner, call := s.host.Callback(fn)
			return Predict(owner, e, func(e ecs.Entity, in net.Input, dt float64) { call(e, in, dt) })
		})
}

func (s *System) replicaOrZero(e ecs.Entity) Replica {
	if replica := s.replicas.store.Get(e); replica != nil {
		return *replica
	}
	return Replica{}
}

func unlessZero(e ecs.Entity) *ecs.Entity {
	if e == 0 {
		return nil
	}
	return &e
}
