package realm

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
)

// Name is the package's name.
const Name = "jengine-realm"

// Setup is the component "realm_game". Adding it loads the tables and starts a game, and so does changing its
// tables or its seed.
type Setup struct {
	Tables    Tables
	MapEntity pack.Ref `doc:"The entity whose tilemap shows the current map. Optional."`
	MapLayer  string   `doc:"The layer that is written. Empty for the first."`
	Seed      uint64   `doc:"For the dice. 0 takes the engine's seed."`
}

// AddTo makes the component a [pack.Part].
func (s Setup) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, s) }

// System is the package's Go API in an engine. It and its games belong to the engine's goroutine.
type System struct {
	host  *pack.Host
	opts  []Option
	plays map[ecs.Entity]*play
}

// play is an entity's game, and what is published of it.
type play struct {
	game  *Game
	setup Setup
	drawn drawing

	state    State
	revision int // of the game, when state was made
	events   eventsBag
}

type (
	peopleBag struct{ People []Person }
	eventsBag struct{ Events pack.Events[Event] }
)

// From returns the engine's realms, or nil if it lacks the package.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New(opts ...Option) pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Optional: []string{tilemap.Name},
		Description: "Linked maps, a clock that people live by, typed conversation and battles on a grid.",
	}, func(h *pack.Host) error {
		s := &System{host: h, opts: opts, plays: map[ecs.Entity]*play{}}
		pack.Register(h, pack.Component[Setup]{
			Key: "realm_game", Doc: "A realm's tables, and a game of it.", OnAdd: s.start, OnChange: s.start,
			OnRemove: func(e ecs.Entity, _ *Setup) { delete(s.plays, e) },
		})
		s.keepDrawn()
		s.registerBags()
		s.registerCommands()
		pack.Provide(h, s)
		return gather(opts).err
	})
}

// Game returns an entity's game, or nil. What is done to it shows in the bags and the tilemap, as a command's work does.
// Changing the component's tables or seed replaces the game, and the old one's listeners do not carry over.
func (s *System) Game(e ecs.Entity) *Game {
	if p := s.plays[e]; p != nil {
		return p.game
	}
	return nil
}

func (s *System) need(e ecs.Entity) (*Game, error) {
	if g := s.Game(e); g != nil {
		return g, nil
	}
	return nil, cmp.Or(s.host.Check(e), fmt.Errorf(`%s has no component "realm_game"`, s.host.Describe(e)))
}

func (s *System) start(e ecs.Entity, setup *Setup) error {
	p := &play{setup: *setup}
	if old := s.plays[e]; old != nil && old.setup.Tables == setup.Tables && old.setup.Seed == setup.Seed {
		p.game, p.events = old.game, old.events
	} else {
		world, err := Load(s.host.Assets(), setup.Tables, s.opts...)
		if err != nil {
			return err
		}
		g := world.NewGame(cmp.Or(setup.Seed, s.host.Seed()))
		p.game = g
		g.Listen(func(event Event) {
			if p := s.plays[e]; p != nil && p.game == g {
				p.events.Events.Raise(s.host, event)
			}
		})
		g.settled = func() {
			if p := s.plays[e]; p != nil {
				s.drawEarly(p)
			}
		}
	}
	s.plays[e] = p
	s.drawEarly(p)
	return nil
}

func publish[T any](s *System, name, doc string, read func(*play) *T) {
	pack.RegisterBag(s.host, pack.Bag[T]{Name: name, Doc: doc, Read: func(e ecs.Entity) *T {
		if p := s.plays[e]; p != nil {
			return read(p)
		}
		return nil
	}})
}

func (s *System) registerBags() {
	publish(s, "RealmState", "The clock, the party, and any conversation or battle.", func(p *play) *State {
		if p.revision != p.game.revision {
			p.state, p.revision = p.game.State(), p.game.revision
		}
		return &p.state
	})
	publish(s, "RealmPeople", "Everyone on this map, and whether they are awake.", func(p *play) *peopleBag { return &peopleBag{p.game.People()} })
	publish(s, "RealmMap", "This map, as rows of characters.", func(p *play) *Map { return new(p.game.Map()) })
	publish(s, "RealmEvents", "What happened in the last frame.", func(p *play) *eventsBag { return &p.events })
}
