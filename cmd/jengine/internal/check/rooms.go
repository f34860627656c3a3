package check

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
)

// checkRooms finds what a server would refuse in the setting "rooms", by starting one that has no socket and never steps.
// It must come last, since that server's engine takes over the backends.
func (c *checker) checkRooms(game []jengine.Option) {
	setting := c.project.Settings["rooms"]
	kinds, isMap := setting.(map[string]any)        // the server refuses any other shape
	if setting == nil || isMap && len(kinds) == 0 { // the game's Go may give all the kinds
		return
	}
	for _, name := range c.findRoomScenesInGo(kinds) {
		game = append(slices.Clip(game), jengine.WithScene(name, enterNothing))
	}
	rooms, err := server.Start(jengine.Factory(game...), server.WithManualClock())
	if err != nil {
		c.addRoomsError(err)
		return
	}
	c.addError(rooms.Shutdown(context.Background()))
}

// addRoomsError reports a server's refusal. A game that is not online may use the setting for rooms of its own, such as a
// dungeon's, so that is a fault only if the project lists a package of online play.
func (c *checker) addRoomsError(err error) {
	if slices.ContainsFunc([]string{online.Name, rollback.Name, server.Name}, c.lists) {
		c.addError(err)
		return
	}
	c.add(Warning, fmt.Errorf("if settings.rooms is for a server, that will not start: %w", err))
}

// findRoomScenesInGo returns the rooms' scenes that have no file and no extension, and warns of each.
func (c *checker) findRoomScenesInGo(kinds map[string]any) (names []string) {
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		fields, _ := kinds[kind].(map[string]any)
		name, _ := fields["scene"].(string)
		mayBeInGo, err := c.findSceneFile(name)
		if name == "" || !mayBeInGo || slices.Contains(names, name) {
			continue
		}
		names = append(names, name)
		c.add(Warning, c.project.Locate(err, "settings", "rooms", kind, "scene"))
	}
	return names
}
