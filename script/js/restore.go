package js

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
)

func (s *snapshot) Restore() {
	v := s.vm
	if v.closed {
		return
	}
	v.waits.Restore(s.waits)
	v.timers = s.timers.clone()
	v.console = s.console.clone()
	v.calls.Cancel()
	v.modules.Restore(s.modules)
	v.reactions = nil
	v.rejected = nil
	v.jobOwner = nil
	s.restoreInstances()

	var stuck *savedObject
	err := v.runOwnCode(func() { stuck = s.restoreValues() })
	if err != nil {
		v.config.ErrorHandler(nil, v.toScriptError(err))
	}
	if stuck != nil {
		from := stuck.from.origin()
		what := from.describe("an object that has since been frozen, sealed or transferred")
		v.config.ErrorHandler(nil, &script.Error{File: from.place.File, Line: from.place.Line, Message: "a snapshot cannot restore " + what})
	}
}

// restoreInstances leaves open just the instances that were.
func (s *snapshot) restoreInstances() {
	v := s.vm
	for _, in := range v.instances {
		in.Close()
	}
	clear(v.instances)
	v.instances = v.instances[:0]
	for _, saved := range s.instances {
		saved.instance.instanceRun = saved.run
		saved.instance.closed = false
		v.instances = append(v.instances, saved.instance)
	}
}

// restoreValues puts back every variable and object. JavaScript has changes that nothing can undo, such as
// Object.freeze, so it returns the first object that could not be wholly restored, or nil.
func (s *snapshot) restoreValues() (stuck *savedObject) {
	writer := newVisitor(s.vm, true)
	for i := range s.topLevels {
		writer.run(&s.topLevels[i])
	}
	// A prototype that has changed goes first, since with it the old one might close a ring, which is not allowed.
	for i := range s.objects {
		if saved := &s.objects[i]; saved.kind != kindProxy && saved.object.Prototype() != saved.prototype {
			_ = saved.object.SetPrototype(nil) // restoreObject notices a failure
		}
	}
	for i := range s.objects {
		saved := &s.objects[i]
		for j := range saved.variables {
			writer.run(&saved.variables[j])
		}
		if !s.vm.restoreObject(&saved.contents) && stuck == nil {
			stuck = saved
		}
	}
	return stuck
}

// restoreObject reports whether the object is now as it was.
func (v *vm) restoreObject(c *contents) bool {
	if c.kind == kindProxy {
		return true
	}
	in := &v.intrinsics
	ok := v.restoreProperties(c.object, c.properties)
	if c.object.Prototype() != c.prototype {
		ok = c.object.SetPrototype(c.prototype) == nil && ok
	}
	switch c.kind {
	case kindMap, kindSet:
		v.restoreEntries(c)
	case kindDate:
		in.setTime.on(c.object, c.items[0])
	case kindBuffer:
		memory := bytesOf(c.object)
		copy(memory, c.bytes)
		ok = ok && len(memory) == len(c.bytes)
	}
	return ok && in.isExtensible.call(c.object).ToBoolean() == c.extensible
}

// restoreEntries refills a Map or a Set, if it has changed.
func (v *vm) restoreEntries(c *contents) {
	if slices.EqualFunc(v.entriesOf(c.object, c.kind), c.items, goja.Value.SameAs) {
		return
	}
	in := &v.intrinsics
	if c.kind == kindSet {
		in.setClear.on(c.object)
		for _, member := range c.items {
			in.setAdd.on(c.object, member)
		}
		return
	}
	in.mapClear.on(c.object)
	for entry := range slices.Chunk(c.items, 2) {
		in.mapSet.on(c.object, entry...)
	}
}
