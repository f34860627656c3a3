package replay

import (
	"fmt"
	"reflect"
	"slices"
	"sort"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Watch adds state that lives outside the world, such as a Go variable, to what a replay compares, for as long as
// h's owner lasts. Only the exported fields of read's result count. With no replay package, Watch does nothing.
func Watch[T any](h *pack.Host, name string, read func() T) {
	s, ok := pack.Get[pack.Tape](h).(*system)
	if !ok {
		return
	}
	added := &watch{
		part: fmt.Sprintf("watched value %q", name),
		read: func() (any, error) {
			if h.Rules() == pack.RulesPlatform { // these never called a marshalling method that has a pointer for its receiver
				value := read()
				data, err := script.Encode[any](value)
				return withOldKeys(data, reflect.TypeOf(value)), err
			}
			return script.Encode(read())
		},
	}
	s.hasher.watches = append(s.hasher.watches, added)
	h.Cleanup(func() {
		s.hasher.watches = slices.DeleteFunc(s.hasher.watches, func(other *watch) bool { return other == added })
	})
}

// watch is a value that was given to [Watch].
type watch struct {
	part string
	read func() (any, error) // as plain data
}

// partHashes has a hash for each part of the state that holds anything, by the part's name.
type partHashes map[string]uint32

// add hashes a part's value for one entity, or for entity 0 if it belongs to none, into the part. The hashes are
// summed, so the order of entities does not matter.
func (now partHashes) add(part string, e ecs.Entity, hash uint64) {
	now[part] += hashFor(e, hash)
}

// hashFor returns what one entity's value adds to a part.
func hashFor(e ecs.Entity, hash uint64) uint32 { return uint32(mix(mix(0, uint64(e)), hash)) }

// changedSince lists the parts that differ, sorted, with their hashes in now.
func (now partHashes) changedSince(before partHashes) (changed []partHash) {
	for part, hash := range now {
		if before[part] != hash {
			changed = append(changed, partHash{part: part, hash: hash})
		}
	}
	for part, hash := range before {
		if _, present := now[part]; !present && hash != 0 {
			changed = append(changed, partHash{part: part})
		}
	}
	sort.Slice(changed, func(i, j int) bool { return changed[i].part < changed[j].part })
	return changed
}

// stateHasher hashes a game's state. How it does so is part of the file format: a change breaks stored recordings.
type stateHasher struct {
	host       *pack.Host
	components []hashedComponent                // those that are read from each entity
	byType     map[reflect.Type]hashedComponent // the others
	watches    []*watch
	zeroForms  map[reflect.Type]uint64 // what zeroFormHash has found
	hashers    map[reflect.Type]valueHasher
	unreadable bool // a valueHasher has met what it cannot hash
	valueCount int  // how many values the last hashParts went through, as a measure of its cost
}

// hashedComponent is a registered component, and the name of its part.
type hashedComponent struct {
	key, part string
	goType    reflect.Type
}

// inColumns reports whether the component is hashed straight from the world's columns, and not from its plain form.
// A script's component has a type with no name, and its values are in its VM.
func (s *stateHasher) inColumns(c hashedComponent) bool {
	isNamedStruct := c.goType.Kind() == reflect.Struct && c.goType.Name() != ""
	return isNamedStruct && !codec.HasOwnForm(c.goType) && s.host.Rules() != pack.RulesPlatform
}

// lookupsPerValue is about how many components can be looked for on an entity in the time that one value takes to hash.
const lookupsPerValue = 8

func newStateHasher(h *pack.Host) *stateHasher {
	s := &stateHasher{host: h, zeroForms: map[reflect.Type]uint64{}, hashers: map[reflect.Type]valueHasher{}}
	// A scene may register components too, and is entered just before the frame starts.
	stale := true
	pack.SceneEnter.On(h, func(string) { stale = true })
	pack.FrameStart.On(h, func(float64) {
		if stale {
			stale = false
			s.listComponents()
		}
	})
	return s
}

// listComponents finds the components to hash. It leaves out scripts, so that a game matches its port to
// another language.
func (s *stateHasher) listComponents() {
	s.components = nil
	s.byType = map[reflect.Type]hashedComponent{}
	for _, c := range s.host.Components() {
		if c.Key == "script" {
			continue
		}
		hashed := hashedComponent{key: c.Key, part: fmt.Sprintf("component %q", c.Key), goType: c.Default.Type()}
		if s.inColumns(hashed) {
			s.byType[hashed.goType] = hashed
		} else {
			s.components = append(s.components, hashed)
		}
	}
}

// hashParts hashes the game as it is now.
func (s *stateHasher) hashParts() partHashes {
	h := s.host
	parts := partHashes{}
	s.valueCount = 0
	clock := []any{h.Time(), h.TimeScale(), h.Paused(), h.Scene()}
	parts.add("the clock or scene", 0, s.hashData(clock, keepZeros))
	for _, e := range h.World().Entities() {
		s.addEntity(parts, e)
	}
	for entities, column := range h.World().Columns() {
		s.addColumn(parts, entities, reflect.ValueOf(column).Elem())
	}
	for _, watched := range s.watches {
		data, err := watched.read()
		if err != nil {
			h.Report(fmt.Errorf("replay: %s: %w", watched.part, err))
		}
		parts.add(watched.part, 0, s.hashData(data, keepZeros))
	}
	if h.Rules() != pack.RulesPlatform {
		s.addKept(parts)
	}
	return parts
}

// addKept hashes the game's kept variables. Those of jengine's own packages are left out, since a release may change how
// they are held, and what they decide shows in components. A variable that cannot be read is left out too.
func (s *stateHasher) addKept(parts partHashes) {
	for _, kept := range s.host.Kept() {
		if catalog.IsOurs(kept.Package) {
			continue
		}
		if data, err := kept.Read(); err == nil {
			parts.add(fmt.Sprintf("kept variable %q", kept.Key), 0, s.hashData(data, skipZeros))
		}
	}
}

// addEntity hashes an entity's name, parent, tags, components and bags into their parts.
func (s *stateHasher) addEntity(parts partHashes, e ecs.Entity) {
	h := s.host
	identity := mix(hashText(h.Name(e)), uint64(h.Parent(e)))
	for _, tag := range h.Tags(e) {
		identity += hashText(tag)
	}
	parts.add("the entities", e, identity)
	s.valueCount += 1 + len(s.components)/lookupsPerValue
	for _, c := range s.components {
		s.addComponent(parts, e, c)
	}
	for _, bag := range h.BagsOf(e) {
		data, _ := h.Custom(e, bag, "")
		parts.add(`bag "`+bag+`"`, e, s.hashBag(data, bag))
	}
}

// addColumn hashes a slice of components, if their type is one of byType.
func (s *stateHasher) addColumn(parts partHashes, entities []ecs.Entity, values reflect.Value) {
	c, isHashed := s.byType[values.Type().Elem()]
	if !isHashed {
		return
	}
	hashValue := s.hasherOf(c.goType)
	var sum uint32
	for i, e := range entities {
		s.unreadable = false
		hash := hashValue(values.Index(i), 0)
		if s.unreadable {
			s.addComponent(parts, e, c)
		} else {
			sum += hashFor(e, hash)
		}
	}
	parts[c.part] += sum
}

// addComponent hashes the plain form of an entity's component, if it has that.
func (s *stateHasher) addComponent(parts partHashes, e ecs.Entity, c hashedComponent) {
	data, err := s.host.Field(e, c.key, "")
	if err != nil && s.host.Rules() != pack.RulesPlatform { // under those, it counts only as being there
		data = s.readableFields(e, c)
	}
	if data != nil || err != nil {
		parts.add(c.part, e, s.hashComponent(data, c.goType))
	}
}

// readableFields returns what it can of a component that cannot be read whole, such as a script's that holds itself.
func (s *stateHasher) readableFields(e ecs.Entity, c hashedComponent) map[string]any {
	fields := map[string]any{}
	if c.goType.Kind() != reflect.Struct {
		return fields
	}
	for _, f := range plaindata.Fields(c.goType) {
		if data, err := s.host.Field(e, c.key, f.Key); err == nil {
			fields[f.Key] = data
		}
	}
	return fields
}

// hashComponent hashes a component's plain form. [pack.RulesPlatform] knows nothing of what form a type's zero value has.
func (s *stateHasher) hashComponent(data any, goType reflect.Type) uint64 {
	if s.host.Rules() == pack.RulesPlatform {
		return s.hashTyped(withOldKeys(data, goType), nil)
	}
	return s.hashTyped(data, goType)
}

func (s *stateHasher) hashBag(data any, name string) uint64 {
	if s.host.Rules() == pack.RulesPlatform {
		typed := s.host.Bags()
		if i := slices.IndexFunc(typed, func(bag pack.BagInfo) bool { return bag.Name == name }); i >= 0 {
			data = withOldKeys(data, typed[i].Type)
		}
	}
	return s.hashData(data, keepZeros)
}
