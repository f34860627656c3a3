package pack

import (
	"reflect"
	"slices"
	"time"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// An engine counts a script's work, so that a busy machine stops nothing that an idle one would finish.
const (
	scriptBudget   = 10_000_000       // steps for one call: about a second of a tight loop on a fast desktop
	scriptBackstop = 30 * time.Second // for work that cannot be counted, such as a regular expression's
)

// Script is the component that runs a script file on an entity. The file's extension picks the backend.
type Script struct {
	Path Asset
	// Args is what the script finds in its variable args, as a copy, when it starts or is reloaded.
	// It is turned into plain data when the component is added.
	Args any `doc:"What the script finds in its variable args when it starts."`
}

// AddTo makes the component a [Part].
func (s Script) AddTo(h *Host, e ecs.Entity) { ecs.Set(h.world, e, s) }

// Callback adapts a function that a script has passed to a command. Register listeners through owner:
// they end when the script does, or with the scene if the function belongs to no entity. call passes
// copies of its arguments; if the function fails, that is reported and its script is stopped.
func (h *Host) Callback(fn script.Func) (owner *Host, call func(args ...any)) {
	scriptScope, call := h.scripts.callback(fn)
	if scriptScope == nil {
		return h.ForScene(), call
	}
	return h.withScope(scriptScope), call
}

// registerScriptComponent connects scripts to entities and to the frame.
func (h *Host) registerScriptComponent() {
	Register(h, Component[Script]{
		Key: "script", Doc: "Runs a Lua or JavaScript file on the entity.",
		OnAdd: func(_ ecs.Entity, s *Script) error {
			args, err := script.Encode(s.Args) // a save can hold plain data, and no other Go value in an interface
			if err != nil {
				return plaindata.At("args", err)
			}
			s.Args = args
			_, err = h.programs.get(s.Path)
			return err
		},
		OnChange: func(e ecs.Entity, s *Script) error { return h.scripts.changePath(e, s.Path) },
		OnRemove: func(e ecs.Entity, _ *Script) {
			h.scripts.endForGood(e)
			setScriptNumberKeys(h.world, e, nil)
		},
	})
	KeepComponent[scriptNumberKeys](h, "script number keys")
	component, _ := h.components.lookUp("script") // nothing can have taken its key yet
	component.getKeys = func(e ecs.Entity) *plaindata.NumberKeys { return scriptNumberKeysOf(h.world, e) }
	component.setKeys = func(e ecs.Entity, keys *plaindata.NumberKeys) { setScriptNumberKeys(h.world, e, keys) }
	component.afterSpawn = h.scripts.start
	component.checkBeforeStart = func(value reflect.Value) error {
		s, _ := reflect.TypeAssert[Script](value)
		if s.Path == "" { // a prefab may leave it to its scenes
			return nil
		}
		_, err := h.programs.get(s.Path)
		return err
	}

	// These are the first listeners, so scripts run before Go code on the same hooks.
	own := *h
	own.owner.label = "scripts"
	FixedUpdate.On(&own, newEntryRunner(h.scripts, h.programs, entryFixedUpdate).run)
	Update.On(&own, h.programs.advanceWaits) // before update, so that a wait begun there lasts into the next frame
	Update.On(&own, newEntryRunner(h.scripts, h.programs, entryUpdate).run)
	PausedUpdate.On(&own, newEntryRunner(h.scripts, h.programs, entryPausedUpdate).run)
}

// openScriptBackends starts a VM for each language, on the game's output, files, random numbers and time.
func (h *Host) openScriptBackends() error {
	if len(h.config.Scripts) == 0 { // otherwise the backends log these
		_, refused := h.registry.Namespaces()
		for _, err := range refused {
			h.Logger().Warn(err.Error())
		}
	}
	opts := []script.Option{
		script.WithOutput(quietOnRerun{h.output, h.syncTest}),
		script.WithLogger(h.Logger()),
		script.WithFiles(h.Assets()),
		script.WithRand(h.rand),
		script.WithClock(func() time.Time { return time.Unix(0, int64(h.Time()*float64(time.Second))).UTC() }),
		script.WithErrorHandler(h.scripts.handleLateError),
		script.WithAsyncRunner(h.startAsync),
	}
	if h.Rules() == RulesPlatform {
		opts = append(opts, script.WithPlatformMath(), script.WithKeepDeletedKeys())
	}
	for _, backend := range h.config.Scripts {
		var limits []script.Option
		if _, counts := backend.(script.StepCounter); counts && !setsTimeout(h.config.ScriptOptions) {
			limits = []script.Option{script.WithTimeout(scriptBackstop), script.WithBudget(scriptBudget)}
		}
		if err := h.programs.open(backend, h.registry, slices.Concat(opts, limits, h.config.ScriptOptions)); err != nil {
			return err
		}
	}
	return nil
}

// setsTimeout reports whether the options choose a time limit. A game that does so gets no budget that it has not asked for.
func setsTimeout(opts []script.Option) bool {
	const unset = -1
	markUnset := func(c *script.Config) { c.Timeout = unset }
	return script.NewConfig(append([]script.Option{markUnset}, opts...)...).Timeout != unset
}
