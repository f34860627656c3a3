package pack

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Script is the component that runs a script file on an entity. The file's extension picks the backend.
type Script struct {
	Path Asset
}

// AddTo makes the component a [Part].
func (s Script) AddTo(h *Host, e ecs.Entity) { ecs.Set(h.world, e, s) }

// actor is a script that is running on an entity.
type actor struct {
	entries  [entryCount]script.Func // all nil once it has stopped
	entity   ecs.Entity
	path     Asset
	instance script.Instance
	scope    *scope // its listeners, which end if it stops

	bound, ready bool // whether its top level, and its init, have finished
	listensLate  bool // whether it has added a listener since its top level
}

// bindEntries finds the entries, once the top level has run.
func (h *Host) bindEntries(a *actor) {
	h.castChanges++
	a.bound = true
	for i, name := range entryNames() {
		if fn := a.instance.Func(name); fn != nil {
			a.entries[i] = fn.Bind(script.Number(float64(a.entity)))
		}
	}
}

type scripts struct {
	vms        []script.VM
	vmByExt    map[string]script.VM
	programs   map[string]script.Program
	scriptKind *kind

	actors      []*actor // oldest first
	stopped     int      // of those
	castChanges int      // counts the actors that have started or stopped
	byEntity    map[ecs.Entity]*actor
	byInstance  map[script.Instance]*actor
	failed      map[ecs.Entity]*actor // stopped by an error, and kept for a reload
}

func (h *Host) initScripts() {
	h.vmByExt, h.programs = map[string]script.VM{}, map[string]script.Program{}
	h.byEntity, h.byInstance = map[ecs.Entity]*actor{}, map[script.Instance]*actor{}
	h.failed = map[ecs.Entity]*actor{}
	compile := func(_ ecs.Entity, s *Script) error {
		_, err := h.program(s.Path)
		return err
	}
	Register(h, Component[Script]{
		Key: "script", Doc: "Runs a Lua or JavaScript file on the entity.",
		OnAdd: compile,
		OnChange: func(e ecs.Entity, s *Script) error {
			if a := h.byEntity[e]; a != nil && a.path == s.Path {
				return nil
			}
			if err := compile(e, s); err != nil {
				return err
			}
			h.endScript(e)
			h.startScript(e)
			return nil
		},
		OnRemove: func(e ecs.Entity, _ *Script) { h.endScript(e) },
	})
	h.scriptKind = h.kinds["script"]

	// These are the first listeners, so scripts run before Go code on the same hooks.
	own := &Host{h.engine, h.owner, "scripts", h.pkg}
	FixedUpdate.On(own, h.round(entryFixedUpdate, 1))
	Update.On(own, func(dt float64) { // first, so that a wait begun in update lasts into the next frame
		for _, vm := range h.vms {
			vm.Advance(dt)
		}
	})
	Update.On(own, h.round(entryUpdate, 1))
	PausedUpdate.On(own, h.round(entryPausedUpdate, 0))
}

func (h *Host) openScripts() error {
	if len(h.config.Scripts) == 0 { // otherwise the backends log these
		_, refused := h.registry.Namespaces()
		for _, err := range refused {
			h.Logger().Warn(err.Error())
		}
	}
	opts := append([]script.Option{
		script.WithOutput(h.config.Output), script.WithLogger(h.Logger()), script.WithFiles(h.Assets()), script.WithRand(h.rand),
		script.WithClock(func() time.Time { return time.Unix(0, int64(h.time*float64(time.Second))).UTC() }),
		script.WithErrorHandler(h.scriptFailed),
	}, h.config.ScriptOptions...)
	for _, backend := range h.config.Scripts {
		vm, err := backend.Open(h.registry, opts...)
		if err != nil {
			return err
		}
		h.vms = append(h.vms, vm)
		for _, ext := range backend.Extensions() {
			if h.vmByExt[ext] != nil {
				return fmt.Errorf("two script backends both run %s files", ext)
			}
			h.vmByExt[ext] = vm
		}
	}
	return nil
}

func (h *Host) program(file Asset) (script.Program, error) {
	if file == "" {
		return nil, errors.New("the path is empty")
	}
	name := plaindata.CleanPath(string(file))
	if p := h.programs[name]; p != nil {
		return p, nil
	}
	ext := strings.ToLower(path.Ext(name))
	vm := h.vmByExt[ext]
	if vm == nil {
		return nil, fmt.Errorf("%s: no backend runs %q files: pass one to jengine.WithScripts, such as lua.New() or js.New()", name, ext)
	}
	src, err := h.ReadFile(name)
	if err != nil {
		return nil, err
	}
	p, err := vm.Compile(name, src, entryNames())
	if err == nil {
		h.programs[name] = p
		h.warnOfMisspeltEntries(name, src)
	}
	return p, err
}

func (h *Host) startScript(e ecs.Entity) {
	s := ecs.Get[Script](h.world, e)
	if s == nil || h.byEntity[e] != nil || h.failed[e] != nil {
		return
	}
	p, err := h.program(s.Path)
	if err != nil {
		h.Report(err)
		return
	}
	a := &actor{entity: e, path: s.Path, instance: p.NewInstance(), scope: &scope{}}
	h.actors, h.byEntity[e], h.byInstance[a.instance] = append(h.actors, a), a, a
	if h.settle(a, a.instance.Run()); a.scope.ended {
		return
	}
	h.bindEntries(a)
	h.initialize(a)
}

func (h *Host) initialize(a *actor) {
	h.enter(a, entryInit, nil)
	a.ready = !a.scope.ended
}

func (h *Host) enter(a *actor, which entry, args []script.Value) {
	if fn := a.entries[which]; fn != nil {
		if err := fn.Invoke(args, nil); err != nil {
			h.settle(a, err)
		}
	}
}

// settle reports a script's failure and stops it. The entity stays.
func (h *Host) settle(a *actor, err error) {
	if err == nil || errors.Is(err, script.ErrClosed) {
		return
	}
	h.report(err.Error(), fmt.Errorf("%w (the script of %s has been stopped)", err, h.Describe(a.entity)))
	if h.byEntity[a.entity] == a {
		h.failed[a.entity] = a
	}
	h.stop(a)
}

// scriptFailed takes the failure of code that ran with no caller, such as after a wait.
func (h *Host) scriptFailed(owner script.Instance, err error) {
	if a := h.byInstance[owner]; a != nil {
		h.settle(a, err)
	} else {
		h.Report(err)
	}
}

// retire ends an actor's code, its listeners and its waits.
func (h *Host) retire(a *actor) {
	h.castChanges++
	a.entries = [entryCount]script.Func{}
	h.endScope(a.scope)
	a.instance.Close()
	delete(h.byInstance, a.instance)
}

func (h *Host) stop(a *actor) {
	if a.scope.ended {
		return
	}
	if h.byEntity[a.entity] == a {
		delete(h.byEntity, a.entity)
	}
	h.retire(a)
	if h.stopped++; h.stopped*2 > len(h.actors) {
		// A new slice, because a round may be reading the old one.
		h.actors, h.stopped = slices.DeleteFunc(slices.Clone(h.actors), func(a *actor) bool { return a.scope.ended }), 0
	}
}

func (h *Host) endScript(e ecs.Entity) {
	delete(h.failed, e)
	if a := h.byEntity[e]; a != nil {
		delete(h.byEntity, e) // on_destroy runs once, whatever it does
		h.enter(a, entryOnDestroy, nil)
		h.stop(a)
	}
}

// Callback adapts a function that a script has passed to a command. Register listeners through owner:
// they end when the script does, or with the scene if the function belongs to no entity. call passes
// copies of its arguments; if the function fails, that is reported and its script is stopped.
func (h *Host) Callback(fn script.Func) (owner *Host, call func(args ...any)) {
	a := h.byInstance[fn.Owner()]
	switch {
	case a != nil:
		owner, a.listensLate = h.ownedBy(a.scope), a.bound
	case fn.Owner() != nil: // a script that has stopped
		owner = h.ownedBy(&h.endedScope)
	default:
		owner = h.ForScene()
	}
	return owner, func(args ...any) {
		if err := script.Do(fn, args...); a != nil {
			h.settle(a, err)
		} else if !errors.Is(err, script.ErrClosed) {
			h.Report(err)
		}
	}
}
