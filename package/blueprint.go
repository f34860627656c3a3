package pack

import (
	"cmp"
	"fmt"
	"maps"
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
	components []plannedComponent    // in the order of registering
	bags       []plannedBag          // in the order of their names
	bagKeys    *plaindata.NumberKeys // of bags, if a script gave them
	children   []*blueprint
	size       int     // entities, counting itself
	locate     locator // nil if it came from no file

	// For a reload.
	origin    *blueprint       // the prefab's entity that it is, or that it is laid over; nil if there is none
	overlaid  []*componentType // those that a scene or a script has laid over that
	file      string           // of the prefab that it is in
	successor *blueprint       // its next version, once that file has been read again
}

type plannedComponent struct {
	component *componentType
	value     componentValue
}

// plannedBag and plannedField are not maps, since a small map takes ten times the memory, and a scene may have millions.
type plannedBag struct {
	name   string
	fields []plannedField // in the order of their names
}

type plannedField struct {
	name string
	data any
}

// planComponent lays data over the component that the blueprint has from its prefab, or else over the defaults.
func (plan *blueprint) planComponent(t *componentType, data any, keys *plaindata.NumberKeys) error {
	i, inherited := slices.BinarySearchFunc(plan.components, t.order, func(planned plannedComponent, order int) int {
		return cmp.Compare(planned.component.order, order)
	})
	if !inherited {
		plan.components = slices.Insert(plan.components, i, plannedComponent{t, t.defaults()})
	}
	var err error
	plan.components[i].value, err = t.decodeOver(plan.components[i].value, data, keys)
	return err
}

// planBags lays the fields of bags over those that the blueprint has from its prefab, whose own it leaves alone.
// It takes over the maps that it is given.
func (plan *blueprint) planBags(bags map[string]map[string]any) {
	if len(bags) == 0 {
		return
	}
	for _, inherited := range plan.bags {
		if bags[inherited.name] == nil {
			bags[inherited.name] = map[string]any{}
		}
		for _, field := range inherited.fields {
			if _, given := bags[inherited.name][field.name]; !given {
				bags[inherited.name][field.name] = field.data
			}
		}
	}
	plan.bags = make([]plannedBag, 0, len(bags))
	for _, name := range slices.Sorted(maps.Keys(bags)) {
		bag := plannedBag{name: name}
		for _, field := range slices.Sorted(maps.Keys(bags[name])) {
			bag.fields = append(bag.fields, plannedField{field, bags[name][field]})
		}
		plan.bags = append(plan.bags, bag)
	}
}

// instantiate makes a blueprint's entity and its children, as a part of the current build. parent may be zero.
func (b *builder) instantiate(plan *blueprint, parent ecs.Entity) ecs.Entity {
	e := b.newEntity(plan.locate)
	b.noteOrigin(e, plan)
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
		planned.component.put(e, componentValue{codec.Clone(planned.value.fields), planned.value.keys})
	}
	b.fillBags(e, plan)
	for _, child := range plan.children {
		b.instantiate(child, e)
	}
	return e
}

func (b *builder) fillBags(e ecs.Entity, plan *blueprint) {
	for _, bag := range plan.bags {
		b.bags.create(e, bag.name)
		for _, field := range bag.fields {
			err := b.bags.write(e, bag.name, field.name, field.data, plan.bagKeys.At(bag.name, field.name))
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
