package pack

import (
	"fmt"
	"log/slog"
)

// reloadedHook is called in a plugin whose code has been reloaded, or whose state has come from a save.
const reloadedHook = "reloaded"

// subscriber has call hear one of the engine's hooks, with the arguments that a script gets.
type subscriber func(h *Host, call func(args ...any))

// engineHooks returns the hooks that a plugin can listen to, by their names in a script.
func engineHooks() map[string]subscriber {
	return map[string]subscriber{
		"init":              withNoValue(Init),
		"loaded":            withNoValue(Loaded),
		"frameStart":        withValue(FrameStart),
		"beforeFixedUpdate": withValue(BeforeFixedUpdate),
		"fixedUpdate":       withValue(FixedUpdate),
		"afterFixedUpdate":  withValue(AfterFixedUpdate),
		"beforeUpdate":      withValue(BeforeUpdate),
		"update":            withValue(Update),
		"afterUpdate":       withValue(AfterUpdate),
		"pausedUpdate":      withValue(PausedUpdate),
		"render":            withValue(Render),
		"frameEnd":          withValue(FrameEnd),
		"sceneEnter":        onSceneEnter,
		"sceneLeave":        withValue(SceneLeave),
		"objectAdd":         withValue(ObjectAdd),
		"objectDestroy":     withValue(ObjectDestroy),
		"debugInspect":      withValue(DebugInspect),
		reloadedHook:        func(*Host, func(...any)) {}, // the plugin calls it itself
	}
}

//go:noinline // or each hook would get its own copies of the closures
func withValue[T any](hook Hook[T]) subscriber {
	return func(h *Host, call func(args ...any)) { hook.On(h, func(value T) { call(value) }) }
}

func withNoValue(hook Hook[struct{}]) subscriber {
	return func(h *Host, call func(args ...any)) { hook.On(h, func(struct{}) { call() }) }
}

// onSceneEnter passes over the scene of a save that is being loaded, as a script's init does: what it would set up is there.
func onSceneEnter(h *Host, call func(args ...any)) {
	SceneEnter.On(h, func(name string) {
		if !h.Resuming() {
			args := h.scenes.currentArgs()
			call(name, withKeys(args.value, args.keys))
		}
	})
}

// hooksByLetters has the names of engineHooks, by their bareLetters. It is never changed.
var hooksByLetters = func() map[string]string {
	names := map[string]string{}
	for name := range engineHooks() {
		names[bareLetters(name)] = name
	}
	return names
}()

// engineHookNamed returns the engine's hook that a name is, whatever its case and underscores, or else "".
func engineHookNamed(name string) string { return hooksByLetters[bareLetters(name)] }

// hookHint warns a script that gives Game.on the name of a hook, which is no message. It is given once for each name.
type hookHint struct {
	logger *slog.Logger
	given  map[string]bool
}

func (hint hookHint) check(name string) {
	likelyOwn := name == "init" || name == "loaded" || name == reloadedHook // a game may well send these itself
	if likelyOwn || hint.given[name] {
		return
	}
	hook := engineHookNamed(name)
	if hook == "" {
		return
	}
	hint.given[name] = true
	hint.logger.Warn(fmt.Sprintf("Game.on(%q) hears only what Game.emit sends: for the engine's hook, write a package that "+
		"calls k.hook(%q, fn), or for each frame define update(e, dt) in the script", name, hook))
}
