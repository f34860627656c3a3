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
	games map[ecs.Entity]*entityGame
}

// entityGame is an entity's game, and what is published of it.
type entityGame struct {
	game   *Game
	setup  Setup
	drawn  drawnMap
	events eventsBag

	// state is a cache, which is replaced and never edited. So a rewind puts back the one that goes with its revision.
	state    State `keep:"-"`
	revision int   `keep:"-"` // of the game, when state was made
}

// The bags RealmPeople and RealmEvents.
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
		s := &System{host: h, opts: opts, games: map[ecs.Entity]*entityGame{}}
		pack.Register(h, pack.Component[Setup]{
			Key: "realm_game", Doc: "A realm's tables, and a game of it.", OnAdd: s.start, OnChange: s.start,
			OnRemove: func(e ecs.Entity, _ *Setup) { delete(s.games, e) },
		})
		pack.Keep(h, "games", &keptGames{system: s, games: s.games})
		s.addTilemapSystem()
		s.registerBags()
		s.registerCommands()
		pack.Provide(h, s)
		return collectOptions(opts).err
	})
}

// Game returns an entity's game, or nil. What is done to it shows in the bags and the tilemap, as a command's work does.
// Changing the component's tables or seed replaces the game, and the old one's listeners do not carry over.
func (s *System) Game(e ecs.Entity) *Game {
	if eg := s.games[e]; eg != nil {
		return eg.game
	}
	return nil
}

// needGame returns an entity's game, or an error that says why it has none.
func (s *System) needGame(e ecs.Entity) (*Game, error) {
	if g := s.Game(e); g != nil {
		return g, nil
	}
	if err := s.host.Check(e); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf(`%s has no component "realm_game"`, s.host.Describe(e))
}

// start applies a component that has been added or changed. The game carries on unless its tables or seed differ.
func (s *System) start(e ecs.Entity, setup *Setup) error {
	eg := &entityGame{setup: *setup}
	if old := s.games[e]; old != nil && old.setup.Tables == setup.Tables && old.setup.Seed == setup.Seed {
		eg.game, eg.events = old.game, old.events
	} else {
		world, err := Load(s.host.Assets(), setup.Tables, s.opts...)
		if err != nil {
			return err
		}
		eg.game = world.NewGame(cmp.Or(setup.Seed, s.host.Seed()))
		s.connect(e, eg.game)
	}
	s.games[e] = eg
	s.tryWriteTilemap(eg)
	return nil
}

// connect passes a game's events on to an entity's bag, and has its actions update the tilemap. Both look the entity
// up each time, for its component may have been changed or removed since.
func (s *System) connect(e ecs.Entity, g *Game) {
	g.Listen(func(event Event) {
		if eg := s.games[e]; eg != nil && eg.game == g {
			eg.events.Events.Raise(s.host, event)
		}
	})
	g.afterAction = func() {
		if eg := s.games[e]; eg != nil {
			s.tryWriteTilemap(eg)
		}
	}
}

// registerBag registers a bag that every entity with a game has.
func registerBag[T any](s *System, name, doc string, read func(*entityGame) *T) {
	pack.RegisterBag(s.host, pack.Bag[T]{Name: name, Doc: doc, Read: func(e ecs.Entity) *T {
		if eg := s.games[e]; eg != nil {
			return read(eg)
		}
		return nil
	}})
}

func (s *System) registerBags() {
	registerBag(s, "RealmState", "The clock, the party, and any conversation or battle.", func(eg *entityGame) *State {
		if eg.revision != eg.game.revision {
			eg.state, eg.revision = eg.game.State(), eg.game.revision
		}
		return &eg.state
	})
	registerBag(s, "RealmPeople", "Everyone on this map, and whether they are awake.", func(eg *entityGame) *peopleBag {
		return &peopleBag{People: eg.game.People()}
	})
	registerBag(s, "RealmMap", "This map, as rows of characters.", func(eg *entityGame) *Map { return new(eg.game.Map()) })
	registerBag(s, "RealmEvents", "What happened in the last frame.", func(eg *entityGame) *eventsBag { return &eg.events })
}
