package wire

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// maxID is the largest that an entity can have.
const maxID = 1<<53 - 1

// Apply returns the view that a delta from [Diff] makes of another. layouts has those that the connection has had, by their IDs.
func Apply(from *View, delta []byte, layouts map[int]*Layout) (*View, error) {
	if len(delta) == 0 {
		return from, nil
	}
	r := deltaReader{bitReader: bitReader{bytes: delta}}
	entities := slices.Clone(from.All())
	for _, place := range r.places(len(entities)) {
		entities[place] = nil
	}
	r.change(entities)
	entities = slices.DeleteFunc(entities, func(e *Entity) bool { return e == nil })
	entities = r.add(entities, layouts)
	if r.left() >= 8 {
		r.fail(errTrailing)
	}
	if r.err != nil {
		return nil, fmt.Errorf("a patch's entities are malformed: %w", r.err)
	}
	return &View{Entities: entities}, nil
}

type deltaReader struct {
	bitReader
	fields []int // the places of those that the last entity had
}

// places reads a rising list of places in something of a size.
func (r *deltaReader) places(size int) []int {
	places := make([]int, r.count(min(size, r.left())))
	next := 0
	for i := range places {
		places[i] = next + r.count(size-1-next)
		next = places[i] + 1
	}
	if r.err != nil {
		return nil
	}
	return places
}

// change puts new entities in the places of those that have changed. Those that were removed are nil.
func (r *deltaReader) change(entities []*Entity) {
	next := 0
	for range r.count(len(entities)) {
		place := next + r.count(len(entities)-1-next)
		if r.err != nil || entities[place] == nil {
			r.fail(errors.New("an entity is both removed and changed"))
			return
		}
		next = place + 1
		changed := *entities[place]
		changed.Values = slices.Clone(changed.Values)
		r.values(&changed)
		entities[place] = &changed
	}
}

// add returns the entities with the new ones among them.
func (r *deltaReader) add(entities []*Entity, layouts map[int]*Layout) []*Entity {
	count := r.count(r.left())
	if count == 0 {
		return entities
	}
	values := 0
	for _, e := range entities {
		values += len(e.Values)
	}
	kept := &View{Entities: entities}
	var id uint64
	for ; count > 0 && r.err == nil; count-- {
		id += r.golomb(0) + 1
		layout := layouts[r.count(MaxLayouts)]
		switch {
		case id > maxID || kept.Find(id) != nil:
			r.fail(fmt.Errorf("the entity %d cannot be added", id))
		case layout == nil:
			r.fail(errors.New("an entity has a layout that was never sent"))
		case values+len(layout.Fields) > MaxValues:
			r.fail(fmt.Errorf("they have more than %d values", MaxValues))
		default:
			values += len(layout.Fields)
			added := &Entity{ID: id, Layout: layout, Values: make([]Value, len(layout.Fields))}
			r.values(added)
			entities = append(entities, added)
		}
	}
	slices.SortFunc(entities, func(a, b *Entity) int { return cmp.Compare(a.ID, b.ID) })
	return entities
}

// values reads some of an entity's values over those that it has.
func (r *deltaReader) values(e *Entity) {
	if areTheSame := r.flag(); !areTheSame {
		r.fields = r.places(len(e.Values))
	}
	for _, i := range r.fields {
		if i >= len(e.Values) {
			r.fail(errors.New("an entity lacks a field that is changed"))
			return
		}
		if field := &e.Layout.Fields[i]; field.IsText() {
			e.Values[i].Text = r.text()
		} else {
			e.Values[i].Number = r.number(field, e.Values[i].Number)
		}
	}
}

func (r *deltaReader) text() string {
	text := make([]byte, r.count(r.left()/8))
	for i := range text {
		text[i] = byte(r.read(8))
	}
	return string(text)
}

func (r *deltaReader) number(field *Field, from float64) float64 {
	if code := r.golomb(field.order()); code != rawCode {
		fromSteps, _ := field.nearestSteps(from)
		return field.fromSteps(fromSteps + fromZigzag(code))
	}
	number := math.Float64frombits(r.read(64))
	if math.IsNaN(number) || math.IsInf(number, 0) {
		r.fail(errors.New("a number is not finite"))
	}
	return number
}
