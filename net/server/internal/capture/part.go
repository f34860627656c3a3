package capture

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// part is a component or a bag, and those of its fields that are sent.
type part struct {
	key    string
	isBag  bool
	of     func(ecs.Entity) reflect.Value // nil for a bag, and for a script's component
	leaves []leaf
}

// source is one entity's part: a Go value, or else a way to read plain data by its path.
type source struct {
	value reflect.Value
	plain func(path string) (any, error)
}

func (p *part) find(h *pack.Host, e ecs.Entity, inWorld bool) (found source, isThere bool) {
	switch {
	case p.isBag:
		found.plain = func(path string) (any, error) { return h.Custom(e, p.key, path) }
		return found, slices.Contains(h.BagsOf(e), p.key)
	case p.of == nil:
		found.plain = func(path string) (any, error) { return readScripted(h, e, p.key, path) }
		return found, slices.Contains(h.ComponentsOf(e), p.key)
	}
	found.value = p.of(e)
	if inWorld && found.value.IsValid() && found.value.Type() == reflect.TypeFor[transform.Transform]() {
		found.value = reflect.ValueOf(transform.From(h).World(e))
	}
	return found, found.value.IsValid()
}

// readScripted reads one field of a script's component, and none of what else the script keeps there, which may be unreadable.
// Only a vector is taken apart, and a script may have written that as a list.
func readScripted(h *pack.Host, e ecs.Entity, key, path string) (any, error) {
	field, axis, isAxis := strings.Cut(path, ".")
	data, err := h.Field(e, key, field)
	if err != nil || !isAxis {
		return data, err
	}
	var vector pack.Vec
	if err := script.Decode(data, &vector); err != nil {
		return nil, err
	}
	return codec.Read(reflect.ValueOf(vector), axis)
}

func (p *part) describe() wire.Part {
	described := wire.Part{Key: p.key, IsBag: p.isBag}
	for _, l := range p.leaves {
		described.Fields = append(described.Fields, l.Field)
	}
	return described
}

// componentPart returns the part that some of the keys select from a component.
func (r *Reader) componentPart(info pack.ComponentInfo, keys []string) (*part, error) {
	all := r.leavesOf(info)
	if err := r.checkRules(info.Key, all); err != nil {
		return nil, err
	}
	for _, key := range keys {
		if key != info.Key && isUnder(key, info.Key) && !slices.ContainsFunc(all, isLeafUnder(key)) {
			return nil, fmt.Errorf("%q is not a field that can be sent by itself%s", key, plaindata.Hint(key, namesOf(all)))
		}
	}
	isLeftOut := func(l leaf) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return isUnder(l.name, key) })
	}
	sent := slices.DeleteFunc(all, isLeftOut)
	for _, l := range sent {
		if l.flaw != "" {
			return nil, fmt.Errorf("%s cannot be sent: %s", l.name, l.flaw)
		}
	}
	return &part{key: info.Key, of: info.Of, leaves: sent}, nil
}

// checkRules refuses a rule about a component that applies to none of its fields, since that is a slip.
func (r *Reader) checkRules(key string, leaves []leaf) error {
	fractions := slices.DeleteFunc(slices.Clone(leaves), func(l leaf) bool { return !l.isFraction })
	for _, path := range slices.Sorted(maps.Keys(r.rules.Precision)) {
		if isUnder(path, key) && !slices.ContainsFunc(fractions, isLeafUnder(path)) {
			return fmt.Errorf("precision: %q has no number with a fraction%s", path, plaindata.Hint(path, namesOf(fractions)))
		}
	}
	for _, path := range r.rules.References {
		isInLeaf := func(l leaf) bool { return isUnder(path, l.name) }
		if isUnder(path, key) && !slices.ContainsFunc(leaves, isInLeaf) {
			return fmt.Errorf("references: there is no field %q%s", path, plaindata.Hint(path, namesOf(leaves)))
		}
	}
	return nil
}

// bagParts returns the bags that some keys name. Each is one value, unless only some of its fields are named.
func (r *Reader) bagParts(keys []string) ([]*part, error) {
	fieldsOf := map[string][]string{}
	for _, key := range keys {
		if path, isBag := strings.CutPrefix(key, bagPrefix); isBag {
			bag, field, _ := strings.Cut(path, ".")
			if bag == "" || strings.Contains(field, ".") {
				return nil, fmt.Errorf(`%q is not a bag or one of its own fields, as "custom.Stats" and "custom.Stats.gold" are`, key)
			}
			fieldsOf[bag] = append(fieldsOf[bag], field)
		}
	}
	var parts []*part
	for _, bag := range slices.Sorted(maps.Keys(fieldsOf)) {
		fields := slices.Compact(slices.Sorted(slices.Values(fieldsOf[bag])))
		if isWhole := fields[0] == ""; isWhole {
			fields = fields[:1]
		}
		p := &part{key: bag, isBag: true}
		for _, field := range fields {
			l := leaf{Field: wire.Field{Path: field, Kind: wire.Data}, name: joinPath(bagPrefix+bag, field)}
			l.References = r.declaredReferences(l.name)
			p.leaves = append(p.leaves, l)
		}
		parts = append(parts, p)
	}
	return parts, nil
}

func isLeafUnder(path string) func(leaf) bool {
	return func(l leaf) bool { return isUnder(l.name, path) }
}

func namesOf(leaves []leaf) []string {
	names := make([]string, len(leaves))
	for i, l := range leaves {
		names[i] = l.name
	}
	return names
}

// joinPath puts a dot between two paths, unless one is empty.
func joinPath(first, second string) string { return strings.Trim(first+"."+second, ".") }
