package wire

import (
	"math"
	"slices"
)

// The orders of the Golomb codes for the change in a number.
const (
	// smoothOrder suits a field with a precision: at 1/16 pixel and 20 patches a second, 100 pixels a second take 9 bits,
	// and 1,200 take 15.
	smoothOrder = 6
	exactOrder  = 1 // suits a count or a flag

	// rawCode is no change, which never needs saying. So it stands for the 64 bits that follow.
	rawCode = 0
)

func (f *Field) order() int {
	if f.Precision == 0 {
		return exactOrder
	}
	return smoothOrder
}

// change is an entity that both views have, with other values.
type change struct {
	place    int // in the older view
	from, to *Entity
}

// Diff returns what turns one view into another, and the layouts that it needs. It is empty if they are the same.
func Diff(from, to *View) (delta []byte, layouts []*Layout) {
	removed, changed, added := compare(from.All(), to.All())
	if len(removed)+len(changed)+len(added) == 0 {
		return nil, nil
	}
	const bytesPerChange = 5
	w := deltaWriter{bitWriter: bitWriter{bytes: make([]byte, 0, 8+bytesPerChange*len(changed))}}
	w.places(removed)

	w.count(len(changed))
	next := 0
	for _, c := range changed {
		w.count(c.place - next)
		next = c.place + 1
		w.values(c.to.Layout, c.from.Values, c.to.Values)
	}

	w.count(len(added))
	var lastID uint64
	for _, e := range added {
		w.golomb(e.ID-lastID-1, 0)
		lastID = e.ID
		w.count(e.Layout.ID)
		w.values(e.Layout, make([]Value, len(e.Values)), e.Values)
		if !slices.Contains(layouts, e.Layout) {
			layouts = append(layouts, e.Layout)
		}
	}
	return w.bytes, layouts
}

// compare walks two views side by side. An entity whose layout has changed is both removed and added.
func compare(from, to []*Entity) (removed []int, changed []change, added []*Entity) {
	for place, old := range from {
		for len(to) > 0 && to[0].ID < old.ID {
			added = append(added, to[0])
			to = to[1:]
		}
		if len(to) == 0 || to[0].ID != old.ID || to[0].Layout != old.Layout {
			removed = append(removed, place)
			continue
		}
		if to[0] != old && !slices.Equal(to[0].Values, old.Values) {
			changed = append(changed, change{place: place, from: old, to: to[0]})
		}
		to = to[1:]
	}
	return removed, changed, append(added, to...)
}

type deltaWriter struct {
	bitWriter
	fields, lastFields []int // the places of those that differ, in this entity and in the one before
}

// places writes a rising list: its length, and then the gap before each.
func (w *deltaWriter) places(places []int) {
	w.count(len(places))
	next := 0
	for _, place := range places {
		w.count(place - next)
		next = place + 1
	}
}

// values writes which fields differ, which takes one bit if they are those of the entity before, and then each of them.
func (w *deltaWriter) values(layout *Layout, from, to []Value) {
	w.fields, w.lastFields = w.lastFields[:0], w.fields
	for i := range to {
		if from[i] != to[i] {
			w.fields = append(w.fields, i)
		}
	}
	areTheSame := slices.Equal(w.fields, w.lastFields)
	w.flag(areTheSame)
	if !areTheSame {
		w.places(w.fields)
	}
	for _, i := range w.fields {
		if field := &layout.Fields[i]; field.IsText() {
			w.text(to[i].Text)
		} else {
			w.number(field, from[i].Number, to[i].Number)
		}
	}
}

func (w *deltaWriter) text(text string) {
	w.count(len(text))
	for i := range len(text) {
		w.write(uint64(text[i]), 8)
	}
}

// number writes a change as a count of steps if that is exact, and otherwise the new number's bits.
func (w *deltaWriter) number(field *Field, from, to float64) {
	fromSteps, _ := field.nearestSteps(from)
	toSteps, _ := field.nearestSteps(to)
	if toSteps != fromSteps && field.fromSteps(toSteps) == to {
		w.golomb(toZigzag(toSteps-fromSteps), field.order())
		return
	}
	w.golomb(rawCode, field.order())
	w.write(math.Float64bits(to), 64)
}
