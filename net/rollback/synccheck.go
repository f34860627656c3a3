package rollback

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// roomsSetting has a project's kinds of room, which net/server reads too.
const roomsSetting = "rooms"

// syncCheck is the [pack.Sharing] of a game that is played on one sofa. With it the sync test finds, before the game is ever
// online, what a rollback room's scene would lack there.
type syncCheck struct {
	host       *pack.Host
	rooms      map[string]map[string]any // the project's setting
	more       []string                  // scenes that the options name
	isIsolated bool
}

func (s *System) installSyncCheck() error {
	h := s.host
	c := &syncCheck{host: h, more: s.scenes}
	pack.Provide[pack.Sharing](h, c)
	input.Latched.On(h, func(struct{}) {
		if c.isIsolated {
			keys, _ := c.sharedScene()
			input.From(h).HideAllButActions(keys...)
		}
	})
	return pack.Setting(h.GivingWay(), roomsSetting, &c.rooms)
}

// sharedScene reports whether the current scene is a rollback room's, and returns what that room lists as its actions.
func (c *syncCheck) sharedScene() (listed []input.Button, isShared bool) {
	isCurrent := func(name string) bool { return projectfile.SceneFile(name) == projectfile.SceneFile(c.host.Scene()) }
	isShared = slices.ContainsFunc(c.more, isCurrent)
	for _, room := range c.rooms {
		if scene, _ := room["scene"].(string); room["mode"] != "rollback" || !isCurrent(scene) {
			continue
		}
		isShared = true
		actions, _ := room["actions"].([]any)
		for _, action := range actions {
			listed = append(listed, input.Button(fmt.Sprint(action)))
		}
	}
	return listed, isShared
}

func (c *syncCheck) IsShared() bool {
	_, isShared := c.sharedScene()
	return isShared
}

func (c *syncCheck) SetIsolated(isolated bool) { c.isIsolated = isolated }

func (c *syncCheck) NoteOutside(channel string) {
	if isOwnAffair(channel) {
		c.host.Report(fmt.Errorf("sync test: the scene %q is a rollback room's: %w", c.host.Scene(), ownAffairError(channel)))
		c.host.Quit()
	}
}

func ownAffairError(channel string) error {
	return fmt.Errorf("a match has no saves, network or async calls, so %q gives it nothing online: "+
		"emit a message, and act on that in the player's own engine with Rollback.on", channel)
}
