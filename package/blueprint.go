package pack

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// blueprint is an entity that has been read and checked, ready to be made any number of times.
type blueprint struct {
	name       string
	tags       []string
	persistent bool
	components []plannedComponent // in the order of registering
	custom     map[string]map[string]any
	children   []*blueprint
	size       int               // entities, counting itself
	place      func(error) error // nil if it came from no file
}

type plannedComponent struct {
	kind  *kind
	value reflect.Value
}

func (h *Host) raise(plan *blueprint, parent ecs.Entity) ecs.Entity {
	e := h.begin(h.world.Spawn(), plan.place)
	h.SetName(e, plan.name)
	for _, tag := range plan.tags {
		h.AddTag(e, tag)
	}
	if plan.persistent {
		h.SetPersistent(e, true)
	}
	if parent != 0 {
		h.failBuild(h.SetParent(e, parent))
	}
	for _, c := range plan.components {
		c.kind.set(e, codec.Clone(c.value))
	}
	if len(plan.custom) > 0 {
		h.fillBags(e, plan)
	}
	for _, child := range plan.children {
		h.raise(child, e)
	}
	return e
}

func (h *Host) fillBags(e ecs.Entity, plan *blueprint) {
	for _, bag := range slices.Sorted(maps.Keys(plan.custom)) {
		if typed := h.typedBag(bag); typed != nil {
			typed.read(e, true)
		} else {
			h.freeBag(e, bag)
		}
		for _, field := range slices.Sorted(maps.Keys(plan.custom[bag])) {
			if err := h.SetCustom(e, bag, field, plan.custom[bag][field]); err != nil {
				if err = fmt.Errorf("%s: %w", h.Describe(e), plaindata.At("custom", err)); plan.place != nil {
					err = plan.place(err)
				}
				h.failBuild(err)
			}
		}
	}
}

// planComponent lays data over the component that the blueprint has from its prefab, or else over the defaults.
func (b *blueprint) planComponent(k *kind, data any) error {
	i, inherited := slices.BinarySearchFunc(b.components, k.order, func(c plannedComponent, order int) int {
		return cmp.Compare(c.kind.order, order)
	})
	if !inherited {
		b.components = slices.Insert(b.components, i, plannedComponent{k, k.Default})
	}
	var err error
	b.components[i].value, err = overlay(b.components[i].value, data)
	return err
}

func (h *Host) planBag(b *blueprint, name string, fields map[string]any) error {
	if typed := h.typedBag(name); typed != nil {
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			if _, err := typed.check(field, fields[field]); err != nil {
				return err
			}
		}
	}
	merged := map[string]any{}
	maps.Copy(merged, b.custom[name])
	maps.Copy(merged, fields)
	b.custom[name] = merged
	return nil
}
