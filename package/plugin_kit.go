package pack

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// pluginKit is the k that a plugin's install is given.
type pluginKit struct {
	run  *pluginRun
	host *Host
}

// newPluginKit returns k as data for a script. Its functions are registered as commands are, in a registry of their own, so
// that their arguments are checked and their errors worded in the same way.
func newPluginKit(run *pluginRun) (map[string]any, error) {
	k := pluginKit{run: run, host: run.plugin.host}
	registry := script.NewRegistry()
	group := registry.Package(corePackage).Namespace("k", "")
	script.Command2(group, "component(key, definition?)", "", k.component)
	script.Query1(group, "entities(key)", "", k.entities)
	script.Query2(group, "hook(name, fn)", "", k.hook)
	script.Command2(group, "emit(name, data?)", "", k.emit)
	script.Query4(group, "system(name, phase, priority, fn)", "", k.system)
	script.Command2(group, "load(path, fn)", "", k.load)
	script.Query1(group, "path(path)", "", func(path string) (string, error) { return run.resolve(path), nil })
	script.Command1(group, "on_quit(fn)", "", func(fn script.Func) error {
		run.onQuit = append(run.onQuit, fn)
		return nil
	})
	var opts any
	if err := Setting(k.host, k.host.pkg, &opts); err != nil {
		return nil, err
	}
	kit := map[string]any{}
	if opts != nil {
		kit["opts"] = opts
	}
	for _, f := range registry.GoFuncs() {
		kit[f.Name] = &kitFunc{f: f}
	}
	return kit, registry.Err()
}

func (k pluginKit) checkInstalling() error {
	if !k.run.installing {
		return errors.New("it can be called only in install")
	}
	return nil
}

func (k pluginKit) load(path string, fn script.Func) error {
	if err := k.checkInstalling(); err != nil {
		return err
	}
	k.run.loads = append(k.run.loads, pluginLoad{file: k.run.resolve(path), use: fn})
	return nil
}

func (k pluginKit) emit(name string, data script.Value) error {
	if engineHookNamed(name) != "" {
		return fmt.Errorf("only the engine emits %q", name)
	}
	k.host.listeners.emitMessage(Messages.id, keyedMessage{Message{name, data.Plain()}, data.Keys})
	return nil
}

// entities returns those that have a component, in the order of [ecs.World.Entities].
func (k pluginKit) entities(key string) ([]ecs.Entity, error) {
	t, err := k.host.components.lookUp(key)
	if err != nil {
		return nil, err
	}
	if t.scripted != nil {
		return t.scripted.entities(), nil
	}
	return slices.DeleteFunc(k.host.world.Entities(), func(e ecs.Entity) bool { return !t.isOn(e) }), nil
}

// hook listens to one of the engine's hooks, or else to the messages of that name, which are packages' own hooks.
func (k pluginKit) hook(name string, fn script.Func) (cancel script.Func, err error) {
	p := k.run.plugin
	listen, isEngines := engineHooks()[name]
	if meant := engineHookNamed(name); !isEngines && meant != "" {
		return nil, fmt.Errorf("there is no hook %q; did you mean %q?", name, meant)
	}
	call := func(args ...any) { p.run.callHook(name, args...) }
	return k.listen(name, fn, func() {
		if isEngines {
			listen(k.host, call)
		} else {
			k.host.listeners.addForMessage(k.host.owner, name, func(m keyedMessage) { call(withKeys(m.Data, m.keys)) })
		}
	}), nil
}

func (k pluginKit) system(name, phaseName string, priority int, fn script.Func) (cancel script.Func, err error) {
	phases := []string{"PreUpdate", "ScriptExec", "Physics", "PostPhysics", "Animation", "PreRender", "Render", "PostRender"}
	phase := slices.Index(phases, phaseName)
	if phase < 0 {
		return nil, fmt.Errorf("there is no phase %q%s", phaseName, plaindata.Hint(phaseName, phases))
	}
	p := k.run.plugin
	key := fmt.Sprintf("\x00system %s %d %d", name, phase, priority) // which no hook is named
	return k.listen(key, fn, func() {
		k.host.System(name, Phase(phase), priority, func(dt float64) { p.run.callHook(key, dt) })
	}), nil
}

// listen adds a function to the run's hooks. The package has one listener for each key, which subscribe adds the first time.
// It outlasts the run, so that a reload does not change the order in which packages are called.
func (k pluginKit) listen(key string, fn script.Func, subscribe func()) (cancel script.Func) {
	if listening := k.run.plugin.listening; !listening[key] {
		listening[key] = true
		subscribe()
	}
	return &kitFunc{do: k.run.addHook(key, fn).Cancel}
}

// kitFunc is a Go function that a script is given as a value. It is a registered function, or else a plain one.
type kitFunc struct {
	f     *script.GoFunc
	do    func()
	bound []script.Value // passed ahead of the arguments
}

func (*kitFunc) Opaque()                {}
func (*kitFunc) Owner() script.Instance { return nil }

func (k *kitFunc) Bind(first script.Value) script.Func {
	return &kitFunc{f: k.f, do: k.do, bound: append(slices.Clip(k.bound), first)}
}

func (k *kitFunc) Invoke(args []script.Value, result *script.Value) error {
	if k.f == nil {
		k.do()
		return nil
	}
	args = slices.Concat(k.bound, args)
	if k.isGivenTheKit(args) {
		return fmt.Errorf("%s: call it with a dot, as %[1]s(...): a colon passes k as the first argument", k.f)
	}
	if len(args) > len(k.f.Params) {
		return k.f.TooManyArguments()
	}
	padded := make([]script.Value, len(k.f.Params))
	copy(padded, args)
	if result == nil {
		result = new(script.Value)
	}
	return k.f.Invoke(padded, result)
}

// isGivenTheKit reports whether a call was written as k:hook(...), which passes a table that holds the function itself.
func (k *kitFunc) isGivenTheKit(args []script.Value) bool {
	if len(args) == 0 || args[0].Kind != script.KindData {
		return false
	}
	members, _ := args[0].Plain().(map[string]any)
	_, holdsFunction := members[k.f.Name].(script.Func)
	return holdsFunction
}
