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
	components []plannedComponent        // in the order of registering
	bags       map[string]map[string]any // by name, and then by field
	children   []*blueprint
	size       int     // entities, counting itself
	locate     locator // nil if it came from no file
}

type plannedComponent struct {
	component *componentType
	value     reflect.Value
}

// planComponent lays data over the component that the blueprint has from its prefab, or else over the defaults.
func (plan *blueprint) planComponent(t *componentType, data any) error {
	i, inherited := slices.BinarySearchFunc(plan.components, t.order, func(planned plannedComponent, order int) int {
		return cmp.Compare(planned.component.order, order)
	})
	if !inherited {
		plan.components = slices.Insert(plan.components, i, plannedComponent{t, t.Default})
	}
	var err error
	plan.components[i].value, err = decodeOver(plan.components[i].value, data)
	return err
}

// planBags lays the fields of bags over those that the blueprint has from its prefab, whose maps it leaves alone.
func (plan *blueprint) planBags(given map[string]map[string]any) {
	if len(given) == 0 {
		return
	}
	merged := map[string]map[string]any{}
	maps.Copy(merged, plan.bags)
	for name, fields := range given {
		merged[name] = map[string]any{}
		maps.Copy(merged[name], plan.bags[name])
		maps.Copy(merged[name], fields)
	}
	plan.bags = merged
}

// instantiate makes a blueprint's entity and its children, as a part of the current build. parent may be zero.
func (b *builder) instantiate(plan *blueprint, parent ecs.Entity) ecs.Entity {
	e := b.newEntity(plan.locate)
	b.entities.setName(e, plan.name)
	for _, tag := range plan.tags {
		b.entities.addTag(e, tag)
	}
	if plan.persistent {
		b.entities.setPersistent(e, true)
	}
	if parent != 0 {
		b.fail(b.entities.setParent(e, parent))
	}
	for _, planned := range plan.components {
		planned.component.set(e, codec.Clone(planned.value))
	}
	if len(plan.bags) > 0 { // sorting allocates, even for no bags
		b.fillBags(e, plan)
	}
	for _, child := range plan.children {
		b.instantiate(child, e)
	}
	return e
}

func (b *builder) fillBags(e ecs.Entity, plan *blueprint) {
	for _, name := range slices.Sorted(maps.Keys(plan.bags)) {
		b.bags.create(e, name)
		fields := plan.bags[name]
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			err := b.bags.write(e, name, field, fields[field])
			if err == nil {
				continue
			}
			err = fmt.Errorf("%s: %w", b.entities.describe(e), plaindata.At("custom", err))
			if plan.locate != nil {
				err = plan.locate(err)
			}
			b.fail(err)
		}
	}
}
