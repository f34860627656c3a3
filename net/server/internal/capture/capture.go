// Package capture reads entities' components and bags into the values that clients are sent.
package capture

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	// bagPrefix starts a key that names a bag, as "custom" holds the bags in a scene file.
	bagPrefix = "custom."
	// maxParts is how many components and bags one entity may send: a set of them is the bits of a uint64.
	maxParts = 64
)

// Rules say more about fields than their types do. Their keys are paths, such as "transform.position".
type Rules struct {
	Precision  map[string]float64
	References []string // the fields of scripts' components and of bags that hold entities
}

// Reader makes the plans of one room, and numbers their layouts.
type Reader struct {
	host  *pack.Host
	rules Rules

	plans   map[string]*Plan // by their keys, joined
	layouts []*wire.Layout
	scratch []wire.Value
}

// NewReader returns a reader. A transform has a precision unless the rules give it another.
func NewReader(h *pack.Host, rules Rules) *Reader {
	precision := map[string]float64{"transform.position": 1.0 / 16, "transform.rotation": 1.0 / 16, "transform.scale": 1.0 / 256}
	if _, isGiven := rules.Precision["transform"]; isGiven {
		clear(precision)
	}
	maps.Copy(precision, rules.Precision)
	rules.Precision = precision
	return &Reader{host: h, rules: rules, plans: map[string]*Plan{}}
}

// Plan reads some keys of any entity that has them.
type Plan struct {
	reader  *Reader
	parts   []*part
	layouts map[uint64]*wire.Layout // by the set of parts that an entity has
}

// Plan returns the plan for some keys: components, bags after "custom.", or fields of either.
func (r *Reader) Plan(keys []string) (*Plan, error) {
	name := strings.Join(keys, "\n")
	if known := r.plans[name]; known != nil {
		return known, nil
	}
	parts, err := r.componentParts(keys)
	if err != nil {
		return nil, err
	}
	bags, err := r.bagParts(keys)
	if err != nil {
		return nil, err
	}
	parts = append(parts, bags...)
	if len(parts) > maxParts {
		return nil, fmt.Errorf("an entity can send %d components and bags, not %d", maxParts, len(parts))
	}
	r.plans[name] = &Plan{reader: r, parts: parts, layouts: map[uint64]*wire.Layout{}}
	return r.plans[name], nil
}

// componentParts lists the components in the order of registering, so that each follows those that it requires.
func (r *Reader) componentParts(keys []string) ([]*part, error) {
	unmatched := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return strings.HasPrefix(key, bagPrefix) })
	var parts []*part
	var known []string
	for _, info := range r.host.Components() {
		known = append(known, info.Key)
		isOfIt := func(key string) bool { return isUnder(key, info.Key) }
		if !slices.ContainsFunc(unmatched, isOfIt) {
			continue
		}
		p, err := r.componentPart(info, unmatched)
		if err != nil {
			return nil, err
		}
		parts = append(parts, p)
		unmatched = slices.DeleteFunc(unmatched, isOfIt)
	}
	if len(unmatched) > 0 {
		key, _, _ := strings.Cut(unmatched[0], ".")
		return nil, fmt.Errorf("unknown component %q%s (a bag is written %q)", key, plaindata.Hint(key, known), bagPrefix+key)
	}
	return parts, nil
}

// Check returns an error if the rules name a field that a registered component lacks. They may name components that come later.
func (r *Reader) Check() error {
	var errs []error
	for _, path := range slices.Sorted(maps.Keys(r.rules.Precision)) {
		if strings.HasPrefix(path, bagPrefix) {
			errs = append(errs, fmt.Errorf("precision: %q is in a bag, which is sent as it is: only a component's numbers have one", path))
		}
	}
	for _, info := range r.host.Components() {
		errs = append(errs, r.checkRules(info.Key, r.leavesOf(info)))
	}
	return errors.Join(errs...)
}

// CheckPrivate refuses a key that is meant to be private, if a public one sends all of it anyway.
func CheckPrivate(private, public []string) error {
	for _, key := range private {
		if i := slices.IndexFunc(public, func(above string) bool { return isUnder(key, above) }); i >= 0 {
			return fmt.Errorf("all get %q already, by the key %q: list in keys only what all may know", key, public[i])
		}
	}
	return nil
}

// Read returns what an entity has now, after the values of its head: previous itself, if nothing has changed since that. With
// inWorld, the transform counts from the world and not from the parent. A field that cannot be read keeps its previous value,
// and is reported. The result is nil only if the room has too many layouts.
func (p *Plan) Read(e ecs.Entity, head *[wire.HeadSize]wire.Value, inWorld bool, previous *wire.Entity) *wire.Entity {
	r := p.reader
	values := append(r.scratch[:0], head[:]...)
	var present uint64
	var unread []unreadValue
	for i, part := range p.parts {
		source, isThere := part.find(r.host, e, inWorld)
		if !isThere {
			continue
		}
		present |= 1 << i
		for j := range part.leaves {
			value, err := part.leaves[j].read(source)
			if err != nil {
				unread = append(unread, unreadValue{at: len(values), err: fmt.Errorf("%s: %w", part.leaves[j].name, err)})
			}
			values = append(values, value)
		}
	}
	r.scratch = values

	layout, err := p.layoutOf(present)
	if err != nil {
		r.report(e, err)
		return nil
	}
	isAlike := previous != nil && previous.Layout == layout
	for _, u := range unread {
		r.report(e, u.err)
		if isAlike {
			values[u.at] = previous.Values[u.at]
		}
	}
	if isAlike && slices.Equal(values, previous.Values) {
		return previous
	}
	return &wire.Entity{ID: uint64(e), Layout: layout, Values: slices.Clone(values)}
}

type unreadValue struct {
	at  int
	err error
}

func (r *Reader) report(e ecs.Entity, err error) {
	r.host.Report(fmt.Errorf("replicating %s: %w", r.host.Describe(e), err))
}

func (p *Plan) layoutOf(present uint64) (*wire.Layout, error) {
	if known := p.layouts[present]; known != nil {
		return known, nil
	}
	var parts []wire.Part
	for i, part := range p.parts {
		if present&(1<<i) != 0 {
			parts = append(parts, part.describe())
		}
	}
	layout, err := wire.NewLayout(len(p.reader.layouts), parts)
	if err != nil {
		return nil, err
	}
	p.reader.layouts = append(p.reader.layouts, layout)
	p.layouts[present] = layout
	return layout, nil
}

// isUnder reports whether a dotted path is another, or goes on from it.
func isUnder(path, above string) bool {
	rest, starts := strings.CutPrefix(path, above)
	return starts && (rest == "" || rest[0] == '.')
}
