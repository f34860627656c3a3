package input

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	bindingsVersion = 1    // of the SavedBindings that are written; every version from 1 is read
	maxSavedActions = 1000 // bounds what a damaged file can cost in every frame
)

// SavedBindings is every binding as plain data, for package storage to hold.
type SavedBindings struct {
	Version int                 `doc:"Of this layout, which is 1."`
	Actions map[Button][]Button `doc:"The bindings that all players share."`
	Players []PlayerBindings    `doc:"Those that players have of their own."`
}

// PlayerBindings is one player's own bindings.
type PlayerBindings struct {
	Player  int
	Actions map[Button][]Button
}

// SaveBindings returns a copy of every binding. Keep one from before the player's are loaded, to go back to the defaults.
func (s *State) SaveBindings() SavedBindings {
	saved := SavedBindings{Version: bindingsVersion, Actions: s.ownBindings(everyone)}
	for number := 1; number <= MaxPlayers; number++ {
		if own := s.ownBindings(number); len(own) > 0 {
			saved.Players = append(saved.Players, PlayerBindings{Player: number, Actions: own})
		}
	}
	return saved
}

func (s *State) ownBindings(player int) map[Button][]Button {
	own := map[Button][]Button{}
	for i := range s.actions {
		if a := &s.actions[i]; a.player == player {
			own[a.name] = append([]Button{}, a.buttons...)
		}
	}
	return own
}

// LoadBindings binds what [State.SaveBindings] gave, of at most 1000 actions. Call it after binding the defaults: an action that
// it does not name, such as one that a patch has added, stays as it is. A player's own binding of an action that it names only
// as a shared one is dropped. The zero value, which a game has before its first save, changes nothing. Nor does one with an error.
func (s *State) LoadBindings(saved SavedBindings) error {
	if saved.Version == 0 && len(saved.Actions) == 0 && len(saved.Players) == 0 {
		return nil
	}
	if err := s.checkSaved(saved); err != nil {
		return plaindata.At("bindings", err)
	}
	s.actions = slices.DeleteFunc(s.actions, func(a action) bool {
		_, isShared := saved.Actions[a.name]
		return a.player != everyone && isShared
	})
	s.bindAll(everyone, saved.Actions)
	for _, own := range saved.Players {
		s.bindAll(own.Player, own.Actions)
	}
	s.noteBindings()
	return nil
}

func (s *State) bindAll(player int, actions map[Button][]Button) {
	for _, name := range slices.Sorted(maps.Keys(actions)) {
		s.choose(name, player, slices.Clone(actions[name]))
	}
}

func (s *State) checkSaved(saved SavedBindings) error {
	if saved.Version < 1 || saved.Version > bindingsVersion {
		return plaindata.At("version", fmt.Errorf("it is %d, and this game reads only version %d", saved.Version, bindingsVersion))
	}
	count := len(saved.Actions)
	for _, own := range saved.Players {
		count += len(own.Actions)
	}
	if count > maxSavedActions {
		return fmt.Errorf("there are %d actions, and the limit is %d", count, maxSavedActions)
	}
	for _, own := range saved.Players {
		if err := s.Player(own.Player).check(); err != nil {
			return plaindata.At("players", err)
		}
		if err := s.checkActions(own.Actions); err != nil {
			return plaindata.At("player "+strconv.Itoa(own.Player), err)
		}
	}
	return s.checkActions(saved.Actions)
}

func (s *State) checkActions(actions map[Button][]Button) error {
	for _, name := range slices.Sorted(maps.Keys(actions)) {
		if err := s.checkButtons(actions[name]); err != nil {
			return plaindata.At("actions", plaindata.At(string(name), err))
		}
	}
	return nil
}
