package realm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// savedGame is a [Game] in an engine's save: its own save, and what that leaves out.
// Players keep saves, so no field of these types may be renamed.
type savedGame struct {
	Save   saveFile
	Seed   string       // in decimal, since plain data would round a large number
	Battle *savedBattle `json:",omitempty"`
}

// savedEntityGame is an entity's game in an engine's save.
type savedEntityGame struct {
	Entity ecs.Entity
	Game   savedGame
	Events []Event // those that the next frame is to read
}

// MarshalData returns the game as an engine's save holds it: what [Game.Save] gives, the seed, and any battle.
func (g *Game) MarshalData() (any, error) {
	saved, err := g.toSaved()
	if err != nil {
		return nil, err
	}
	return script.Encode(saved)
}

// UnmarshalData restores what [Game.MarshalData] gave. It raises no events. If it fails, nothing has changed.
// A zero Game, on which an engine first tries a save, has no world: it only checks the data's shape, and stays zero.
func (g *Game) UnmarshalData(data any) error {
	var saved savedGame
	if err := script.Decode(data, &saved); err != nil || g.world == nil {
		return err
	}
	return g.resume(&saved)
}

func (g *Game) toSaved() (savedGame, error) {
	file, err := g.toSaveFile()
	saved := savedGame{Save: file, Seed: strconv.FormatUint(g.seed, 10)}
	if g.battle != nil {
		saved.Battle = g.battle.toSaved()
	}
	return saved, err
}

// resume checks a saved game against the world, and goes on from there. If it fails, nothing has changed.
func (g *Game) resume(saved *savedGame) error {
	if err := checkSaveVersion(float64(saved.Save.Version)); err != nil {
		return err
	}
	seed, err := strconv.ParseUint(saved.Seed, 10, 64)
	if err != nil {
		return plaindata.At("seed", plaindata.Mismatch("a whole number as text", saved.Seed))
	}
	trial := &Game{world: g.world}
	trial.progress, err = g.world.restore(&saved.Save)
	if err == nil && saved.Battle != nil {
		err = trial.restoreBattle(saved.Battle)
	}
	if err != nil {
		return fmt.Errorf("the save does not fit this realm: %w", err)
	}
	g.seed, g.progress = seed, trial.progress
	g.revision++
	return nil
}

// keptGames is the package's kept variable. A snapshot holds the games, and a save holds what MarshalData gives.
type keptGames struct {
	system *System                    `keep:"-"` // nil in the zero value, on which an engine first tries a save
	games  map[ecs.Entity]*entityGame // the system's own map, which is never replaced
}

// MarshalData lists the games in the order of their entities.
func (k *keptGames) MarshalData() (any, error) {
	var all []savedEntityGame
	for _, e := range slices.Sorted(maps.Keys(k.games)) {
		game, err := k.games[e].game.toSaved()
		if err != nil {
			return nil, err
		}
		all = append(all, savedEntityGame{Entity: e, Game: game, Events: k.games[e].events.Events.List()})
	}
	return script.Encode(all)
}

// UnmarshalData resumes the games, which their components' OnAdd has just started afresh.
func (k *keptGames) UnmarshalData(data any) error {
	var all []savedEntityGame
	if err := script.Decode(data, &all); err != nil || k.system == nil {
		return err
	}
	for i := range all {
		if err := k.system.resume(&all[i]); err != nil {
			return fmt.Errorf("%s: %w", k.system.host.Describe(all[i].Entity), err)
		}
	}
	return nil
}

// resume puts an entity's game and its events back as they were saved.
func (s *System) resume(saved *savedEntityGame) error {
	eg := s.games[saved.Entity]
	if eg == nil {
		return errors.New(`it has a saved game, but no component "realm_game"`)
	}
	if err := eg.game.resume(&saved.Game); err != nil {
		return err
	}
	// The tilemap has been loaded too, with whatever the game had changed in it, and must not be written over.
	eg.drawn = drawnMap{area: eg.game.at.area, entity: eg.setup.MapEntity.Resolve(s.host)}
	eg.events = eventsBag{}
	for _, event := range saved.Events {
		eg.events.Events.Raise(s.host, event)
	}
	return nil
}
