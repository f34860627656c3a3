package lua

import (
	"errors"
	"math/bits"
	"runtime"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

var _ script.Snapshotter = (*vm)(nil)

var errRunning = errors.New("a snapshot cannot be taken while a script is running")

// snapshot implements [script.Snapshot].
type snapshot struct {
	vm        *vm
	objects   objectStates
	instances []instanceState
	shared    handedLocals
	modules   vmkit.ModulesSnapshot[glua.LValue]
	waits     vmkit.WaitsSnapshot
	random    randomGenerator
}

// instanceState is an open instance. Its variables are among the snapshot's objects.
type instanceState struct {
	instance *instance
	locals   handedLocals
}

func (v *vm) Snapshot() (script.Snapshot, error) {
	if v.closed {
		return nil, script.ErrClosed
	}
	if v.nesting > 0 {
		return nil, errRunning
	}
	waits, err := v.waits.Snapshot()
	if err != nil {
		return nil, err
	}
	if err := v.calls.CheckSnapshot(); err != nil {
		return nil, err
	}
	clear(v.globalHandles) // they would keep alive functions that are no longer globals
	objects, err := v.captureObjects()
	if err != nil {
		return nil, err
	}
	s := &snapshot{vm: v, objects: objects, shared: v.sharedLocals, modules: v.modules.Snapshot(), waits: waits, random: v.random}
	s.instances = make([]instanceState, len(v.instances))
	for i, in := range v.instances {
		s.instances[i] = instanceState{instance: in, locals: in.locals}
	}
	return s, nil
}

// captureObjects captures all that a script could still reach, or refuses a suspended coroutine.
func (v *vm) captureObjects() (objectStates, error) {
	objects, t, heldByGo := v.captureOnce()
	if heldByGo {
		// Go may have dropped the callback that leads to the coroutine, and only a collection tells. That is slow, and
		// snapshots may be tried every tick, so it is done at the 1st, 2nd, 4th, 8th... attempt.
		t.snapshotAttempts++
		if bits.OnesCount(t.snapshotAttempts) == 1 {
			runtime.GC()
			objects, t, _ = v.captureOnce()
		}
	}
	if t != nil {
		return objectStates{}, vmkit.CannotSnapshot(t.place(), "a suspended coroutine")
	}
	return objects, nil
}

// captureOnce runs one round of the capturer. If it meets a suspended coroutine, the objects are of no use, and heldByGo
// says whether only a function that Go was given leads to it.
func (v *vm) captureOnce() (objects objectStates, suspended *thread, heldByGo bool) {
	c := &v.capturer
	c.begin()
	v.captureVariables()
	if c.suspended == nil {
		v.captureHandles()
		heldByGo = c.suspended != nil
	}
	return c.finish(), c.suspended, heldByGo
}

// captureVariables captures all that is reached from the globals, the modules and the open instances.
func (v *vm) captureVariables() {
	c := &v.capturer
	c.add(v.root.G.Global)
	c.add(v.stringMetatable)
	c.add(v.packages.library) // require uses these whatever has become of the global
	c.add(v.packages.loaded)
	c.add(v.packages.files)
	c.addLocals(v.sharedLocals)
	for _, value := range v.modules.Loaded {
		c.add(value)
	}
	for _, in := range v.openInstances() {
		c.add(in.env)
		c.addLocals(in.locals)
	}
}

// captureHandles captures all that is reached from the functions that Go may still call.
func (v *vm) captureHandles() {
	for f := range v.handles.all() {
		if !f.closed() {
			v.capturer.add(f.fn)
			v.capturer.add(f.boundArg)
		}
	}
}

// openInstances brings v.instances up to date, and returns it.
func (v *vm) openInstances() []*instance {
	v.instances = slices.AppendSeq(v.instances, v.newInstances.all())
	v.newInstances = weakList[instance]{}
	v.instances = slices.DeleteFunc(v.instances, func(in *instance) bool { return in.closed })
	return v.instances
}

func (s *snapshot) Restore() {
	v := s.vm
	if v.closed {
		return
	}
	for _, in := range v.openInstances() {
		in.closed = true
	}
	clear(v.instances)
	v.instances = v.instances[:0]
	for _, saved := range s.instances {
		saved.instance.closed = false
		saved.instance.locals = saved.locals
		v.instances = append(v.instances, saved.instance)
	}
	s.objects.restore()
	v.removeGivenGlobals() // an older snapshot brings them back, and no file is compiled a second time
	v.sharedLocals = s.shared
	v.modules.Restore(s.modules)
	v.waits.Restore(s.waits)
	v.calls.Cancel()
	v.random = s.random
}
