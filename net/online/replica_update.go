package online

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/package/transform"
)

// update gives an entity a newer state. It writes only what has changed, unless a prediction may have changed anything.
func (r *replicas) update(e ecs.Entity, state *wire.Entity) {
	replica := r.store.Get(e)
	old, isAhead := replica.state, replica.isAhead
	if old == state && !isAhead {
		return
	}
	replica.state = state
	replica.Owner = ownerOf(state)
	replica.isAhead = false
	r.report(state, r.updateHead(e, old, state))
	if old.Layout == state.Layout && !isAhead {
		r.writeParts(e, state, func(at int) bool { return old.Values[at] != state.Values[at] }, false)
	} else {
		r.reshape(e, old, state)
		r.writeParts(e, state, func(int) bool { return true }, true)
	}
	if t := transform.From(r.host).Of(e); t != nil {
		wire.Pose(t, state, nil, 0)
	}
}

// updateHead sets the name, the tags and the parent. Tags that the client has added stay.
func (r *replicas) updateHead(e ecs.Entity, old, state *wire.Entity) error {
	differs := func(at int) bool { return old.Values[at] != state.Values[at] }
	if differs(wire.AtName) {
		r.host.SetName(e, state.Values[wire.AtName].Text)
	}
	if differs(wire.AtTags) {
		had, _ := tagsOf(old) // any error has been reported
		tags, err := tagsOf(state)
		if err != nil {
			return err
		}
		for _, tag := range had {
			if !slices.Contains(tags, tag) {
				r.host.RemoveTag(e, tag)
			}
		}
		for _, tag := range tags {
			r.host.AddTag(e, tag)
		}
	}
	if differs(wire.AtParent) {
		return r.setParent(e, state)
	}
	return nil
}

func tagsOf(state *wire.Entity) (tags []string, err error) {
	err = json.Unmarshal([]byte(cmp.Or(state.Values[wire.AtTags].Text, "null")), &tags)
	return tags, err
}

// reshape takes off the parts that an entity has lost, last first, and adds the components that it has gained.
func (r *replicas) reshape(e ecs.Entity, old, state *wire.Entity) {
	if old.Layout == state.Layout {
		return
	}
	lacks := func(layout *wire.Layout, part *wire.Part) bool {
		return !slices.ContainsFunc(layout.Parts, func(p wire.Part) bool { return p.Key == part.Key && p.IsBag == part.IsBag })
	}
	for _, part := range slices.Backward(old.Layout.Parts) {
		if lacks(state.Layout, &part) && r.store.Has(e) {
			r.report(state, r.removePart(e, &part))
		}
	}
	for first, part := range state.Layout.EachPart() {
		if part.IsBag || !lacks(old.Layout, part) || !r.store.Has(e) || slices.Contains(r.host.ComponentsOf(e), part.Key) {
			continue
		}
		fields, err := r.partData(state, first, part)
		if err == nil {
			err = r.host.AddComponent(e, part.Key, fields)
		}
		r.report(state, err)
	}
}

func (r *replicas) removePart(e ecs.Entity, part *wire.Part) error {
	if !part.IsBag {
		return r.host.RemoveComponent(e, part.Key)
	}
	for _, field := range part.Fields {
		if err := r.writeBag(e, part.Key, field.Path, nil); err != nil {
			return err
		}
	}
	return nil
}

// writeParts writes the chosen values of an entity's parts, but for its transform. With unlessEqual it first looks whether the
// entity has them already, so that no component is told of a change that is none.
func (r *replicas) writeParts(e ecs.Entity, state *wire.Entity, isChosen func(at int) bool, unlessEqual bool) {
	for first, part := range state.Layout.EachPart() {
		if part.IsTransform() {
			continue
		}
		var changes any
		for i := range part.Fields {
			if !isChosen(first+i) || !r.store.Has(e) {
				continue
			}
			field := &part.Fields[i]
			data, isKnown, err := r.plain(field, state.Values[first+i])
			switch {
			case err != nil || !isKnown:
			case part.IsBag:
				err = r.writeBag(e, part.Key, field.Path, data)
			case !unlessEqual || !r.has(e, part.Key, field.Path, data):
				changes = codec.WithField(changes, field.Path, data)
			}
			r.report(state, err)
		}
		if changes != nil && r.store.Has(e) {
			r.report(state, r.host.SetField(e, part.Key, "", changes))
		}
	}
}

func (r *replicas) has(e ecs.Entity, key, path string, data any) bool {
	present, err := r.host.Field(e, key, path)
	return err == nil && reflect.DeepEqual(present, data)
}

// writeBag sets one field of a bag, or for the empty path makes the whole bag like some data.
func (r *replicas) writeBag(e ecs.Entity, bag, path string, data any) error {
	if path != "" {
		return r.host.SetCustom(e, bag, path, data)
	}
	present, _ := r.host.Custom(e, bag, "") // one that cannot be read is written over
	had, _ := present.(map[string]any)
	fields, _ := data.(map[string]any)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(had)), maps.Keys(fields))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if reflect.DeepEqual(had[key], fields[key]) {
			continue
		}
		if err := r.host.SetCustom(e, bag, key, fields[key]); err != nil {
			return err
		}
	}
	return nil
}

// glideParts writes the numbers that are on their way to other values, but for those of the transform.
func (r *replicas) glideParts(e ecs.Entity, from, to *wire.Entity, share float64) {
	for first, part := range from.Layout.EachPart() {
		if part.IsTransform() || part.IsBag {
			continue
		}
		var changes any
		for i, field := range part.Fields {
			if at := first + i; field.Precision != 0 && from.Values[at] != to.Values[at] {
				changes = codec.WithField(changes, field.Path, wire.Glide(from, to, at, share))
			}
		}
		if changes == nil || !r.store.Has(e) {
			continue
		}
		if err := r.host.SetField(e, part.Key, "", changes); err != nil {
			r.report(from, fmt.Errorf("between two patches: %w", err))
		}
	}
}
