package js

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

var _ script.Snapshotter = (*vm)(nil)

// mathPrefix makes a variable's name of that of a member of Math.
const mathPrefix = "Math."

// snapshot is a moment of a VM. It implements script.Snapshot.
type snapshot struct {
	vm        *vm
	waits     vmkit.WaitsSnapshot
	timers    timers
	console   consoleState
	modules   vmkit.ModulesSnapshot[*module]
	instances []savedInstance
	objects   []savedObject
	topLevels []variables
}

type savedInstance struct {
	instance *instance
	run      instanceRun
}

type savedObject struct {
	contents
	from *trail
}

// trail says through which variable a value was reached. Its label is parsed only for an error.
type trail struct {
	label goja.Value // from an accessor; nil to use known
	known origin
}

func (t *trail) origin() origin {
	if t.label != nil {
		return parseLabel(t.label.String())
	}
	return t.known
}

// describe adds the variable's name to what it holds.
func (o origin) describe(what string) string {
	if o.name == "" {
		return what
	}
	return fmt.Sprintf("%s (in %s)", what, o.name)
}

func (v *vm) Snapshot() (script.Snapshot, error) {
	if v.closed {
		return nil, script.ErrClosed
	}
	if v.nesting > 0 {
		return nil, errors.New("a snapshot cannot be taken while a script is running")
	}
	s, mayBeGarbage, err := v.takeSnapshot()
	if mayBeGarbage {
		// A function that Go has dropped counts as held until it is collected, and a reaction that nothing can set off as
		// pending. A refusal must not depend on when that is.
		_ = v.runOwnCode(func() {}) // a call that ends well clears what a stop has left on goja's stack
		runtime.GC()
		s, _, err = v.takeSnapshot()
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// takeSnapshot makes one attempt. mayBeGarbage says that what it refused is a reaction, or is reached only from a
// function given to Go.
func (v *vm) takeSnapshot() (s *snapshot, mayBeGarbage bool, err error) {
	s = &snapshot{vm: v, modules: v.modules.Snapshot(), timers: v.timers.clone(), console: v.console.clone()}
	s.waits, err = v.waits.Snapshot()
	if err != nil {
		return nil, false, err
	}
	if err := v.calls.CheckSnapshot(); err != nil {
		return nil, false, err
	}
	if err := v.refuseReactions(); err != nil {
		return nil, true, err
	}
	failure := v.withReader(func(r *reader) {
		s.objects = make([]savedObject, 0, v.lastSnapshotSize)
		c := capture{reader: r, snapshot: s, seen: make(map[*goja.Object]struct{}, v.lastSnapshotSize)}
		c.addRoots()
		err = c.readAll()
		if err != nil {
			return
		}
		c.addHeldFunctions()
		err = c.readAll()
		mayBeGarbage = err != nil
	})
	if failure != nil {
		return nil, false, v.toScriptError(failure)
	}
	v.lastSnapshotSize = len(s.objects)
	return s, mayBeGarbage, err
}

// capture fills a snapshot. It goes breadth first, so no depth of data can overflow the stack.
type capture struct {
	*reader
	snapshot *snapshot
	seen     map[*goja.Object]struct{} // the objects and top levels that have been added
	done     int                       // how many of the snapshot's objects have been read
}

// addRoots adds the instances, the modules, the timers, the globals and Math.
func (c *capture) addRoots() {
	v := c.vm
	for _, in := range v.openInstances() {
		c.snapshot.instances = append(c.snapshot.instances, savedInstance{instance: in, run: in.instanceRun})
		c.addTopLevel(in.top)
		inFile := vmkit.Place{File: in.name}
		c.add(in.state, &trail{known: origin{name: stateName, place: inFile}})
		for _, entry := range in.entryValues {
			c.add(entry, &trail{known: origin{place: inFile}})
		}
	}
	for _, file := range v.modules.Files() {
		loaded := v.modules.Loaded[file]
		c.addTopLevel(loaded.top)
		c.add(loaded.object, &trail{known: origin{name: exportsName, place: vmkit.Place{File: file}}})
	}
	c.addTimers()
	c.snapshot.objects = append(c.snapshot.objects,
		savedObject{contents: c.read(v.runtime.GlobalObject()), from: &trail{known: origin{name: "globalThis"}}},
		savedObject{contents: c.read(v.intrinsics.math), from: &trail{known: origin{name: "Math"}}})
}

// addHeldFunctions adds the functions that scripts have given to Go, such as listeners.
func (c *capture) addHeldFunctions() {
	for _, f := range c.vm.heldFunctions() {
		from := &trail{}
		if f.owner != nil {
			from.known.place.File = f.owner.name
		}
		c.add(f.value, from)
		c.add(f.boundArg, from)
	}
}

// add lists a value to be read, if it is an object of the scripts' that has not been met.
func (c *capture) add(value goja.Value, from *trail) {
	object, _ := value.(*goja.Object)
	if object == nil || c.vm.intrinsics.library[object] != "" || !c.isNew(object) {
		return
	}
	c.snapshot.objects = append(c.snapshot.objects, savedObject{contents: contents{object: object}, from: from})
}

func (c *capture) isNew(object *goja.Object) bool {
	before := len(c.seen)
	c.seen[object] = struct{}{}
	return len(c.seen) > before
}

// addTopLevel reads the variables of one run of a source. accessor is nil if that has not run.
func (c *capture) addTopLevel(accessor *goja.Object) {
	if accessor == nil || !c.isNew(accessor) {
		return
	}
	vars := c.readVariables(accessor, goja.Undefined())
	c.snapshot.topLevels = append(c.snapshot.topLevels, vars)
	c.addVariables(vars, nil)
}

// addVariables adds what variables hold. from is for those that have no label.
func (c *capture) addVariables(vars variables, from *trail) {
	for _, held := range vars.values {
		if _, ok := held.value.(*goja.Object); !ok {
			continue
		}
		if goja.IsUndefined(held.label) {
			c.add(held.value, from)
		} else {
			c.add(held.value, &trail{label: held.label})
		}
	}
	c.addTopLevel(vars.top)
}

// readAll reads the objects that have been added, and all that they reach.
func (c *capture) readAll() error {
	for ; c.done < len(c.snapshot.objects); c.done++ {
		next := &c.snapshot.objects[c.done]
		switch next.object {
		case c.vm.runtime.GlobalObject():
			c.addChanged("", next.properties, c.vm.intrinsics.globals)
			continue
		case c.vm.intrinsics.math:
			c.addChanged(mathPrefix, next.properties, c.vm.intrinsics.mathMembers)
			continue
		}
		next.contents = c.read(next.object)
		if next.refusal != "" {
			return next.refuse()
		}
		c.addParts(*next) // a copy, as adding may move the list
	}
	return nil
}

// addChanged adds what scripts have put in an object of the library, whose properties are named with prefix.
func (c *capture) addChanged(prefix string, properties []property, original map[string]goja.Value) {
	for _, p := range properties {
		if p.isAmong(original) {
			continue
		}
		name := prefix + p.key.String()
		c.addProperty(p, &trail{known: origin{name: name, place: c.vm.globalPlaces[name]}})
	}
}

func (c *capture) addParts(saved savedObject) {
	c.add(saved.prototype, saved.from)
	for _, p := range saved.properties {
		c.addProperty(p, saved.from)
	}
	for _, item := range saved.items {
		c.add(item, saved.from)
	}
	for _, vars := range saved.variables {
		c.addVariables(vars, saved.from)
	}
}

func (c *capture) addProperty(p property, from *trail) {
	c.add(p.value, from)
	c.add(p.getter, from)
	c.add(p.setter, from)
}

func (saved *savedObject) refuse() error {
	if saved.closure != nil && saved.closure.unreadableAt != nil {
		return vmkit.CannotSnapshot(*saved.closure.unreadableAt, saved.refusal)
	}
	from := saved.from.origin()
	return vmkit.CannotSnapshot(from.place, from.describe(saved.refusal))
}
