package vmkit

import (
	"reflect"
	"slices"
	"sync"
)

const (
	// Strings and slices below this size are counted at each use. Remembering them would cost more than they do.
	sharedSize = 64
	// closureSize is a guess at what a Go function value holds, which reflection cannot see.
	closureSize = 256
	// A Go map has a header, and room for eight entries at the least. A larger one is about two thirds full.
	mapHeaderSize, minMapSlots = 48, 8
)

// Heap says where a VM keeps what its scripts hold. It is read by reflection, because an interpreter has no method that shows
// all of it, such as the variables of the calls in progress. Nothing is changed, and no script runs.
type Heap struct {
	// Package is the interpreter's import path. Only its types are looked into, and so never the host's data.
	Package string
	// Ignored lists fields that are not followed, as "Type.field". It must have any that leads to another VM's data.
	Ignored []string
	// Roots returns the interpreter's values that lead to all that scripts hold.
	Roots func() []any
	// WeakRoots returns more of them, which Go may have dropped since the last collection.
	WeakRoots func() []any
	// Fixed has the addresses of objects that can never change, and need no counting. It may be nil.
	Fixed map[uintptr]bool
	// Deferred returns how many bytes one of the interpreter's structs will take once it is used, as a lazily joined string
	// does. The largest such is counted. It may be nil.
	Deferred func(reflect.Value) int64

	layouts map[reflect.Type]*layout
}

// layout is what a walk needs to know of a type.
type layout struct {
	leadsOn bool  // a value of it may hold memory outside itself
	fields  []int // of a struct: those that lead on
	mutex   int   // of a struct: the field that guards it against other goroutines, or -1
}

func (h *Heap) layoutOf(t reflect.Type) *layout {
	if known := h.layouts[t]; known != nil {
		return known
	}
	l := &layout{mutex: -1}
	h.layouts[t] = l
	switch t.Kind() {
	case reflect.String, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func:
		l.leadsOn = true
	case reflect.Pointer:
		l.leadsOn = t.Elem().PkgPath() == h.Package
	case reflect.Array:
		l.leadsOn = h.layoutOf(t.Elem()).leadsOn
	case reflect.Struct:
		if t.PkgPath() == h.Package {
			h.listFields(t, l)
		}
	}
	return l
}

func (h *Heap) listFields(t reflect.Type, l *layout) {
	for i := range t.NumField() {
		field := t.Field(i)
		if field.Type == reflect.TypeFor[sync.Mutex]() {
			l.mutex = i
		}
		holdsAnything := field.Type == reflect.TypeFor[any]() // so it may hold the host's data
		if h.layoutOf(field.Type).leadsOn && !holdsAnything && !slices.Contains(h.Ignored, t.Name()+"."+field.Name) {
			l.fields = append(l.fields, i)
		}
	}
	l.leadsOn = len(l.fields) > 0
}

// size estimates the bytes that are reached from all the roots, and from those that are not weak. It gives up past limit.
func (h *Heap) size(limit int64) (all, certain int64) {
	w := heapWalk{Heap: h, limit: limit, seen: map[block]struct{}{}}
	certain = w.walk(h.Roots())
	return w.walk(h.WeakRoots()), certain
}

// block is a piece of memory. A struct and its first field have the same address, so the size tells them apart.
type block struct{ address, size uintptr }

// heapWalk is one measurement.
type heapWalk struct {
	*Heap
	limit    int64
	bytes    int64
	deferred int64
	seen     map[block]struct{}
	pending  []reflect.Value // takes the place of recursion, since data may nest to any depth
}

func (w *heapWalk) walk(roots []any) int64 {
	for _, root := range roots {
		w.visit(reflect.ValueOf(root))
	}
	for len(w.pending) > 0 && w.bytes <= w.limit {
		last := len(w.pending) - 1
		next := w.pending[last]
		w.pending = w.pending[:last]
		if w.Deferred != nil {
			w.deferred = max(w.deferred, w.Deferred(next))
		}
		w.visit(next)
	}
	return w.bytes + w.deferred
}

// count counts a block, and reports whether it had not been counted before.
func (w *heapWalk) count(address, size uintptr) bool {
	before := len(w.seen)
	w.seen[block{address: address, size: size}] = struct{}{}
	if len(w.seen) == before {
		return false
	}
	w.bytes += int64(size)
	return true
}

// countStorage is count for the contents of a string or a slice.
func (w *heapWalk) countStorage(v reflect.Value, size uintptr) bool {
	if size < sharedSize {
		w.bytes += int64(size)
		return true
	}
	return w.count(v.Pointer(), size)
}

// visit counts what a value holds outside itself.
func (w *heapWalk) visit(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		w.countStorage(v, uintptr(v.Len()))
	case reflect.Func:
		if !v.IsNil() {
			w.bytes += closureSize
		}
	case reflect.Interface:
		w.visitBoxed(v.Elem())
	case reflect.Pointer:
		isOurs := !v.IsNil() && w.layoutOf(v.Type()).leadsOn
		if isOurs && !w.Fixed[v.Pointer()] && w.count(v.Pointer(), v.Type().Elem().Size()) {
			w.pending = append(w.pending, v.Elem())
		}
	case reflect.Slice:
		if w.countStorage(v, uintptr(v.Cap())*v.Type().Elem().Size()) {
			w.visitItems(v)
		}
	case reflect.Array:
		w.visitItems(v)
	case reflect.Map:
		w.visitMap(v)
	case reflect.Struct:
		w.visitStruct(v)
	}
}

// visitBoxed is visit for what an interface holds. That has memory of its own, unless it is a pointer or a single byte.
func (w *heapWalk) visitBoxed(v reflect.Value) {
	if v.IsValid() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Bool {
		w.bytes += int64(v.Type().Size())
	}
	w.visit(v)
}

func (w *heapWalk) visitItems(list reflect.Value) {
	if list.Len() == 0 || !w.layoutOf(list.Type().Elem()).leadsOn {
		return
	}
	for i := 0; i < list.Len() && w.bytes <= w.limit; i++ {
		w.visit(list.Index(i))
	}
}

func (w *heapWalk) visitMap(v reflect.Value) {
	if v.IsNil() {
		return
	}
	slots := 0
	if v.Len() > minMapSlots {
		slots = v.Len() * 3 / 2
	} else if v.Len() > 0 {
		slots = minMapSlots
	}
	slotSize := v.Type().Key().Size() + v.Type().Elem().Size() + 1
	if !w.count(v.Pointer(), mapHeaderSize+uintptr(slots)*slotSize) {
		return
	}
	for entry := v.MapRange(); w.bytes <= w.limit && entry.Next(); {
		w.visit(entry.Key())
		w.visit(entry.Value())
	}
}

func (w *heapWalk) visitStruct(v reflect.Value) {
	l := w.layoutOf(v.Type())
	if l.mutex >= 0 && v.CanAddr() {
		mutex := (*sync.Mutex)(v.Field(l.mutex).Addr().UnsafePointer())
		mutex.Lock()
		defer mutex.Unlock()
	}
	for _, i := range l.fields {
		w.visit(v.Field(i))
	}
}
