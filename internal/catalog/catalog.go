// Package catalog lists jengine's own packages by name. The prefix "jengine-" does not tell them from others', since anyone may use it.
package catalog

import "maps"

// Module is the path of jengine's module.
const Module = "github.com/jengine-go/jengine"

// builtIn and optIn give each package's folder in jengine's module. They are never changed.
var (
	builtIn = map[string]string{
		"jengine-transform": "package/transform", "jengine-assets": "package/assets", "jengine-input": "package/input",
		"jengine-audio": "package/audio", "jengine-storage": "package/storage", "jengine-physics": "package/physics",
		"jengine-gameplay": "package/gameplay", "jengine-render": "package/render", "jengine-tilemap": "package/tilemap",
		"jengine-camera": "package/camera", "jengine-hud": "package/hud", "jengine-particles": "package/particles",
		"jengine-parallax": "package/parallax", "jengine-debug": "package/debug",
	}
	optIn = map[string]string{
		"jengine-light": "package/light", "jengine-rigid": "package/rigid", "jengine-swarm": "package/swarm",
		"jengine-text": "package/text", "jengine-ui": "package/ui",
		"jengine-net": "net", "jengine-realm": "realm", "jengine-scaler": "scaler", "jengine-snapshot": "package/snapshot",
		"jengine-server": "net/server", "jengine-online": "net/online", "jengine-rollback": "net/rollback",
		"jengine-inspector": "package/inspector", "jengine-replay": "package/replay", "jengine-window": "package/window",
	}
)

// IsOurs reports whether a package is one of jengine's, built in or opt-in.
func IsOurs(name string) bool { return IsBuiltIn(name) || IsOptIn(name) }

// IsBuiltIn reports whether a package is one of those that an engine has unless it is told otherwise.
func IsBuiltIn(name string) bool { return builtIn[name] != "" }

// IsOptIn reports whether a package is one of jengine's that is not a built-in.
func IsOptIn(name string) bool { return optIn[name] != "" }

// Folders returns the folder in jengine's module of each of its packages, by name.
func Folders() map[string]string {
	folders := maps.Clone(builtIn)
	maps.Copy(folders, optIn)
	return folders
}
