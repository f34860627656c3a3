package js

import (
	"slices"
	"weak"
)

// This file tracks what Go holds of a VM, since a snapshot must start from there too.

// addInstance lists a new instance. Closed ones are dropped whenever the list would have to grow.
func (v *vm) addInstance(in *instance) {
	if len(v.instances) == cap(v.instances) {
		open := v.openInstances()
		v.instances = slices.Grow(open, len(open))
	}
	v.instances = append(v.instances, in)
}

// openInstances returns the instances that are open, oldest first. The list is the VM's own.
func (v *vm) openInstances() []*instance {
	v.instances = slices.DeleteFunc(v.instances, func(in *instance) bool { return in.closed })
	return v.instances
}

// hold notes a function that Go has been given. Go never says when it is done with one, so the pointer is weak.
func (v *vm) hold(f *function) {
	if len(v.held) == cap(v.held) {
		v.held = slices.DeleteFunc(v.held, func(p weak.Pointer[function]) bool { return p.Value() == nil })
		v.held = slices.Grow(v.held, len(v.held))
	}
	v.held = append(v.held, weak.Make(f))
}

// heldFunctions returns the functions that Go can still call, oldest first, and perhaps some that it has dropped.
func (v *vm) heldFunctions() []*function {
	var functions []*function
	for _, pointer := range v.held {
		if f := pointer.Value(); f != nil && !v.isClosed(f.owner) {
			functions = append(functions, f)
		}
	}
	return functions
}
