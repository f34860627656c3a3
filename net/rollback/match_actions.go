package rollback

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/package/input"
)

// actionList is what a move has a byte for. It follows from the game's state alone, so every peer reads a move alike. It only grows,
// so a move that is on its way while a new scene binds more keeps its meaning.
type actionList struct {
	names []input.Button `keep:"memory"`
}

// listActions runs after each tick. It takes the room's actions, or else adds those that the game has bound since.
func (m *matchState) listActions(tick int) {
	if m.setup.Actions == nil {
		m.listBoundActions()
		return
	}
	if tick > 0 {
		return
	}
	known := slices.Concat(m.boundActions(), input.Buttons())
	for _, name := range m.setup.Actions {
		m.actions.names = append(m.actions.names, input.Button(name))
		if !slices.Contains(known, input.Button(name)) { // no error, since a later scene may bind it
			m.host.Logger().Warn(fmt.Sprintf("the room lists the action %q, which the scene %q has not bound", name, m.setup.Scene))
		}
	}
}

func (m *matchState) listBoundActions() {
	for _, name := range m.boundActions() {
		if slices.Contains(m.actions.names, name) {
			continue
		}
		m.actions.names = append(m.actions.names, name)
		if len(m.actions.names) == wire.MaxActions+1 {
			m.host.Report(fmt.Errorf("the action %q and later ones do nothing, since a match has at most %d: "+
				"list those that it needs as the room's actions", name, wire.MaxActions))
		}
	}
}

// boundActions returns those of any player, sorted.
func (m *matchState) boundActions() []input.Button {
	var names []input.Button
	for number := 1; number <= input.MaxPlayers; number++ {
		names = append(names, m.keys.Player(number).Actions()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
