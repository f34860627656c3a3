package rollback

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/debug"
	"github.com/jengine-go/jengine/package/input"
)

// roomsSetting has a project's kinds of room, which net/server reads too.
const roomsSetting = "rooms"

// syncCheck is the [pack.Sharing] of a game that is played on one sofa. With it the sync test finds, before the game is ever
// online, what a rollback room's scene would lack there.
type syncCheck struct {
	host  *pack.Host
	rooms map[string]map[string]any // the project's setting
	more  []string                  // scenes that the options name
}

func (s *System) installSyncCheck() error {
	h := s.host
	c := &syncCheck{host: h, more: s.scenes}
	pack.Provide[pack.Sharing](h, c)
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

// Hides leaves the window's shape, since online every peer's match has the same.
func (*syncCheck) Hides(channel string) bool { return channel != "render.margin" }

func (c *syncCheck) SetIsolated(isolated bool) {
	keys := input.From(c.host)
	if !isolated {
		keys.Isolate(nil)
		return
	}
	listed, _ := c.sharedScene()
	keys.Isolate(func(name input.Button, isAction bool) bool {
		return isAction && listed == nil || slices.Contains(listed, name) || c.isOverlayKey(name)
	})
}

// isOverlayKey reports whether a key is the debug overlay's, whose pause is none of the game's doing.
func (c *syncCheck) isOverlayKey(name input.Button) bool {
	overlay := debug.From(c.host)
	return overlay != nil && overlay.Keys && slices.Contains([]input.Button{"f1", "f2", "f3", "f4"}, name)
}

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
