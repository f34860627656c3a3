package rewind

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// Capture is a copy of some memory at one moment. The zero value is empty and ready.
type Capture struct {
	variables []savedMemory // what pointers lead to
	slices    []savedMemory
	maps      []savedMap
	seen      map[address]struct{}
}

// savedMemory is a variable, or a slice's items, with a copy.
type savedMemory struct{ live, saved reflect.Value }

// savedMap is a map, with its keys and values in two slices.
type savedMap struct{ live, keys, values reflect.Value }

// address names a piece of memory that has been walked. A struct and its first field differ in their layouts.
type address struct {
	at     unsafe.Pointer
	length int // of a slice
	layout *layout
}

// Reset empties the capture. Its copies are kept for the next use, which most often meets the same values in the same order.
func (c *Capture) Reset() {
	truncate(&c.variables)
	truncate(&c.slices)
	truncate(&c.maps)
	clear(c.seen)
}

// truncate empties a list, but leaves its items where reuse finds them. Older ones beyond those are let go.
func truncate[T any](list *[]T) {
	clear((*list)[len(*list):cap(*list)])
	*list = (*list)[:0]
}

// reuse lengthens a list by one, and returns that item as truncate left it. The pointer is good until the next reuse.
func reuse[T any](list *[]T) *T {
	*list = slices.Grow(*list, 1)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}

// Add captures the variable that pointer leads to, and all that it reaches.
func (c *Capture) Add(pointer any) {
	v := reflect.ValueOf(pointer)
	c.walk(v, layoutOf(v.Type(), ""))
}

// AddReachedFrom captures all that the items of a *[]T reach, but not the items themselves.
func (c *Capture) AddReachedFrom(slicePointer any) {
	items := reflect.ValueOf(slicePointer).Elem()
	c.walkItems(items, layoutOf(items.Type().Elem(), ""))
}

// walk captures what a value leads to. The value itself is saved by whoever holds it. A struct must be addressable.
func (c *Capture) walk(v reflect.Value, l *layout) {
	if !l.indirect {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() && c.firstVisit(v, 0, l) {
			reuse(&c.variables).saveVariable(v.Elem())
			c.walk(v.Elem(), l.elem)
		}
	case reflect.Slice:
		if v.Len() > 0 && c.firstVisit(v, v.Len(), l) {
			reuse(&c.slices).saveItems(v)
			c.walkItems(v, l.elem)
		}
	case reflect.Map:
		if !v.IsNil() && c.firstVisit(v, 0, l) {
			c.walkMap(v, l)
		}
	case reflect.Array:
		c.walkItems(v, l.elem)
	case reflect.Struct:
		for _, f := range l.fields {
			if f.indirect && !v.Field(f.index).IsZero() {
				c.walk(field(v, f), f.layout)
			}
		}
	case reflect.Interface:
		if v.IsNil() {
			return
		}
		if inner := layoutOf(v.Elem().Type(), l.home); inner.indirect {
			c.walk(addressable(v.Elem()), inner)
		}
	default:
	}
}

func (c *Capture) walkItems(items reflect.Value, l *layout) {
	if !l.indirect {
		return
	}
	for i := range items.Len() {
		c.walk(items.Index(i), l)
	}
}

func (c *Capture) walkMap(v reflect.Value, l *layout) {
	m := reuse(&c.maps)
	m.save(v)
	keys, values := m.keys, m.values
	c.walkItems(keys, l.key)
	c.walkItems(values, l.elem)
}

func (m *savedMemory) saveVariable(v reflect.Value) {
	m.live = v
	copyInto(&m.saved, v)
}

func (m *savedMemory) saveItems(slice reflect.Value) {
	copyInto(&m.live, slice) // the variable that holds it may be given another slice
	resize(&m.saved, slice.Type(), slice.Len())
	reflect.Copy(m.saved, slice)
}

func (m *savedMap) save(v reflect.Value) {
	copyInto(&m.live, v)
	resize(&m.keys, reflect.SliceOf(v.Type().Key()), v.Len())
	resize(&m.values, reflect.SliceOf(v.Type().Elem()), v.Len())
	for i, entry := 0, v.MapRange(); entry.Next(); i++ {
		m.keys.Index(i).SetIterKey(entry)
		m.values.Index(i).SetIterValue(entry)
	}
}

// copyInto makes *to a variable that holds a copy of v, using the one that it is if that has the type.
func copyInto(to *reflect.Value, v reflect.Value) {
	if !to.IsValid() || to.Type() != v.Type() {
		*to = reflect.New(v.Type()).Elem()
	}
	to.Set(v)
}

// resize makes *slice a variable that holds a slice of a type and a length, using its memory if that fits.
func resize(slice *reflect.Value, t reflect.Type, length int) {
	// Memory that is far too large is let go. Or each short slice that came to stand before a long one would keep a copy of that.
	const slack = 64 // items
	if !slice.IsValid() || slice.Type() != t || slice.Cap() > 4*length+slack {
		*slice = reflect.New(t).Elem()
	}
	if length < slice.Len() {
		slice.Slice(length, slice.Len()).Clear() // so that what the items led to can be collected
	}
	slice.Grow(max(length-slice.Len(), 0))
	slice.SetLen(length)
}

// entries copies a map's keys and values into two slices, in no order.
func entries(m reflect.Value) (keys, values reflect.Value) {
	var saved savedMap
	saved.save(m)
	return saved.keys, saved.values
}

func (c *Capture) firstVisit(v reflect.Value, length int, l *layout) bool {
	if c.seen == nil {
		c.seen = map[address]struct{}{}
	}
	before := len(c.seen)
	c.seen[address{v.UnsafePointer(), length, l}] = struct{}{}
	return len(c.seen) > before
}

// Restore copies everything back. It writes only to memory that has changed, so constant data that engines on other
// goroutines share, such as a table of monsters, is only read.
func (c *Capture) Restore() {
	for _, v := range c.variables {
		if !sameBytes(v.live, v.saved) {
			v.live.Set(v.saved)
		}
	}
	for _, s := range c.slices {
		if !bytes.Equal(bytesAt(s.live.Index(0), s.live.Len()), bytesAt(s.saved.Index(0), s.saved.Len())) {
			reflect.Copy(s.live, s.saved)
		}
	}
	for _, m := range c.maps {
		if m.hasChanged() {
			m.live.Clear()
			for i := range m.keys.Len() {
				m.live.SetMapIndex(m.keys.Index(i), m.values.Index(i))
			}
		}
	}
}

func (m savedMap) hasChanged() bool {
	if m.live.Len() != m.keys.Len() {
		return true
	}
	now := reflect.New(m.values.Type().Elem()).Elem()
	for i := range m.keys.Len() {
		value := m.live.MapIndex(m.keys.Index(i))
		if !value.IsValid() {
			return true
		}
		now.Set(value)
		if !sameBytes(now, m.values.Index(i)) {
			return true
		}
	}
	return false
}

func sameBytes(a, b reflect.Value) bool { return bytes.Equal(bytesAt(a, 1), bytesAt(b, 1)) }

// bytesAt returns the memory of count values in a row, of which first is the first.
func bytesAt(first reflect.Value, count int) []byte {
	return unsafe.Slice((*byte)(first.Addr().UnsafePointer()), count*int(first.Type().Size()))
}
