package pack

import (
	"fmt"
	"log/slog"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// componentType is a registered [Component] without its Go type.
type componentType struct {
	ComponentInfo
	order    int // of registering
	givesWay bool
	codec    *codec.Codec

	scripted *pluginComponent // nil for a Go type

	get    func(ecs.Entity) reflect.Value  // invalid if absent
	set    func(ecs.Entity, reflect.Value) // nil for a plugin's: see put
	remove func(ecs.Entity)

	getKeys func(ecs.Entity) *plaindata.NumberKeys // both are nil unless it is a Go type that remembers its number keys
	setKeys func(ecs.Entity, *plaindata.NumberKeys)

	checkChange func(e ecs.Entity, value reflect.Value) error // may be nil

	onAdd, onChange func(ecs.Entity) error
	writeThrough    func(e ecs.Entity, field string, data any) error // may be nil
	// afterSpawn, if it is not nil, runs last of all for a new component: after every OnAdd and ObjectAdd of the
	// entities that were made together.
	afterSpawn func(ecs.Entity)
	// checkBeforeStart says whether a value's file compiles. Only the script component has it.
	checkBeforeStart func(value reflect.Value) error

	awaitingAdd map[ecs.Entity]bool // the entities that have the component, and whose OnAdd has not succeeded yet
}

func (t *componentType) isOn(e ecs.Entity) bool { return t.get(e).IsValid() }

func (t *componentType) isScript() bool { return t.checkBeforeStart != nil }

// origin returns the component's Go type, or the file that declares it.
func (t *componentType) origin() string {
	if t.scripted != nil {
		return t.scripted.plugin.path
	}
	return t.Default.Type().String()
}

// components is the registry of component types, through which files and scripts reach them by key.
type components struct {
	entities *entities
	codec    *codec.Codec
	logger   *slog.Logger

	byKey     map[string]*componentType
	inOrder   []*componentType
	keyless   []*componentType // have given way
	onlySaved []*componentType // have a name only in saves
}

func newComponents(entities *entities, conversions *codec.Codec, logger *slog.Logger) *components {
	return &components{entities: entities, codec: conversions, logger: logger, byKey: map[string]*componentType{}}
}

// add registers a type, unless its key or its Go type is taken.
func (cs *components) add(t *componentType) error {
	for _, other := range slices.Concat(cs.inOrder, cs.keyless) {
		keysClash := other.Key == t.Key && !other.givesWay && !t.givesWay
		if keysClash || t.scripted == nil && other.scripted == nil && other.Default.Type() == t.Default.Type() {
			return fmt.Errorf("component %q (%s) clashes with %q (%s) of package %s", t.Key, t.origin(), other.Key, other.origin(), other.Package)
		}
	}
	if t.Key == "" {
		return fmt.Errorf("the component %s has no key", t.Default.Type())
	}
	t.codec = cs.codec
	t.order = len(cs.inOrder) + len(cs.keyless)
	if other := cs.byKey[t.Key]; other != nil {
		if !other.givesWay {
			cs.giveWay(t, other)
			return nil
		}
		cs.giveWay(other, t)
	}
	cs.byKey[t.Key] = t
	cs.inOrder = append(cs.inOrder, t)
	return nil
}

// addSaved gives a type a name in saves. Doing so twice is harmless, since a scene may be entered twice.
func (cs *components) addSaved(t *componentType) error {
	for _, other := range cs.onlySaved {
		if other.Default.Type() == t.Default.Type() {
			return nil
		}
		if other.Package == t.Package && other.Key == t.Key {
			return fmt.Errorf("the name %q is given to both %s and %s", t.Key, other.Default.Type(), t.Default.Type())
		}
	}
	t.order = math.MaxInt/2 + len(cs.onlySaved) // after every registered type
	cs.onlySaved = append(cs.onlySaved, t)
	return nil
}

// savedTypes returns the types that a save can hold, by their names there: a key, or else "package/name".
func (cs *components) savedTypes() map[string]*componentType {
	types := maps.Clone(cs.byKey)
	maps.DeleteFunc(types, func(_ string, t *componentType) bool { return t.scripted != nil }) // they are saved with their plugins
	named := map[reflect.Type]bool{}
	for _, t := range cs.inOrder {
		named[t.Default.Type()] = true
	}
	for _, t := range slices.Concat(cs.keyless, cs.onlySaved) {
		if !named[t.Default.Type()] {
			named[t.Default.Type()] = true
			types[t.Package+"/"+t.Key] = t
		}
	}
	return types
}

// giveWay hides the loser of a key from files and scripts. Its callbacks still run, for Go code that uses its type.
func (cs *components) giveWay(loser, winner *componentType) {
	cs.logger.Warn(gaveWay("component", loser.Key, loser.Package, "package "+winner.Package))
	cs.inOrder = slices.DeleteFunc(cs.inOrder, func(t *componentType) bool { return t == loser })
	cs.keyless = append(cs.keyless, loser)
}

func (cs *components) lookUp(key string) (*componentType, error) {
	if t := cs.byKey[key]; t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("unknown component %q%s", key, plaindata.Hint(key, slices.Collect(maps.Keys(cs.byKey))))
}

// lookUpFor is lookUp for a key that a package wrote: it means the package's own component, even one that gave way.
func (cs *components) lookUpFor(pkg, key string) (*componentType, error) {
	for _, t := range cs.keyless {
		if t.Package == pkg && t.Key == key {
			return t, nil
		}
	}
	return cs.lookUp(key)
}

// keyOfType returns the key of a Go type, or its Go name if it has none.
func (cs *components) keyOfType(goType reflect.Type) string {
	for _, t := range cs.inOrder {
		if t.Default.Type() == goType {
			return t.Key
		}
	}
	return goType.String()
}

func (cs *components) infos() []ComponentInfo {
	infos := make([]ComponentInfo, len(cs.inOrder))
	for i, t := range cs.inOrder {
		infos[i] = t.ComponentInfo
		infos[i].Default = codec.Clone(t.Default)
		if t.scripted == nil {
			infos[i].Of = t.get
		}
	}
	return infos
}

// typesOn returns an entity's components, in the order of registering.
func (cs *components) typesOn(e ecs.Entity) []*componentType {
	var types []*componentType
	for _, t := range cs.inOrder {
		if t.isOn(e) {
			types = append(types, t)
		}
	}
	return types
}

func (cs *components) keysOf(e ecs.Entity) []string {
	var keys []string
	for _, t := range cs.typesOn(e) {
		keys = append(keys, t.Key)
	}
	return keys
}

func (cs *components) has(e ecs.Entity, key string) (bool, error) {
	t, err := cs.lookUp(key)
	if err != nil {
		return false, err
	}
	return t.isOn(e), nil
}

// read returns a field as plain data, with any number keys that it has.
func (cs *components) read(e ecs.Entity, key, field string) (data any, keys *plaindata.NumberKeys, err error) {
	t, err := cs.lookUp(key)
	if err != nil {
		return nil, nil, err
	}
	if t.scripted != nil {
		return t.scripted.read(e, field)
	}
	data, err = codec.Read(t.get(e), field)
	if !isCollection(data) {
		return data, nil, err
	}
	return data, t.keysAt(e, field), err
}

// readForScript is read, as a query's result. It leaves a Go component to be encoded straight into the script's own values.
func (cs *components) readForScript(e ecs.Entity, key, field string) (any, error) {
	if t := cs.byKey[key]; t != nil && t.scripted == nil && t.getKeys == nil {
		part, err := codec.Find(t.get(e), field)
		return codec.Reflected{Value: part}, err
	}
	data, keys, err := cs.read(e, key, field)
	return withKeys(data, keys), err
}

// toWrite returns an entity's component and its type, or an error that says what is missing.
func (cs *components) toWrite(e ecs.Entity, key string) (*componentType, reflect.Value, error) {
	t, err := cs.lookUp(key)
	if err != nil {
		return nil, reflect.Value{}, err
	}
	if err := cs.entities.check(e); err != nil {
		return nil, reflect.Value{}, err
	}
	value := t.get(e)
	if !value.IsValid() {
		return nil, value, fmt.Errorf("%s has no component %q", cs.entities.describe(e), key)
	}
	return t, value, nil
}

func (cs *components) write(e ecs.Entity, key, field string, data any, keys *plaindata.NumberKeys) error {
	t, value, err := cs.toWrite(e, key)
	if err != nil {
		return err
	}
	if t.scripted != nil {
		return plaindata.At(key, t.scripted.write(e, field, data, keys))
	}
	before := componentValue{reflect.New(value.Type()).Elem(), t.keysAt(e, "")}
	before.fields.Set(value)
	if err := cs.writeAndCheck(e, t, value, field, data); err != nil {
		value.Set(before.fields)
		return plaindata.At(key, err)
	}
	if t.setKeys != nil {
		t.setKeys(e, withWrittenKeys(before.keys, field, keys))
	}
	err = t.onChange(e)
	if err == nil && t.writeThrough != nil {
		err = t.writeThrough(e, field, data)
	}
	if err != nil {
		t.put(e, before)
		return plaindata.At(key, err)
	}
	return nil
}

// writeAndCheck decodes data into a field of value, which is the entity's component or a copy of it, and runs CheckChange.
// After an error, value may hold what was refused.
func (cs *components) writeAndCheck(e ecs.Entity, t *componentType, value reflect.Value, field string, data any) error {
	if colorField, ok := clearsBlack(value, field, data); ok {
		field, data = colorField, clearBlackText
	}
	if err := cs.codec.Write(value, field, data); err != nil {
		return err
	}
	if t.checkChange == nil {
		return nil
	}
	return t.checkChange(e, value)
}

// remove takes a component off, unless another on the entity requires it.
func (cs *components) remove(e ecs.Entity, key string) error {
	t, err := cs.lookUp(key)
	if err != nil {
		return err
	}
	for _, other := range cs.inOrder {
		if !slices.Contains(other.Requires, key) || !other.isOn(e) {
			continue
		}
		if required, _ := cs.lookUpFor(other.Package, key); required == t {
			return fmt.Errorf("%s: the component %q cannot go while %q requires it", cs.entities.describe(e), key, other.Key)
		}
	}
	t.remove(e)
	return nil
}

// finishAdding checks what a new component requires, and runs its OnAdd. If either fails, the component is taken off.
func (cs *components) finishAdding(e ecs.Entity, t *componentType) error {
	if !t.awaitingAdd[e] { // an earlier callback has removed it, or destroyed the entity
		return nil
	}
	err := cs.checkRequired(e, t)
	if err == nil {
		err = t.onAdd(e)
	}
	if err != nil {
		err = fmt.Errorf("%s: component %q: %w", cs.entities.describe(e), t.Key, err)
		t.remove(e)
	}
	delete(t.awaitingAdd, e)
	return err
}

// checkRequired names the last of the components that t requires and the entity lacks.
func (cs *components) checkRequired(e ecs.Entity, t *componentType) error {
	for _, key := range slices.Backward(t.Requires) {
		required, err := cs.lookUpFor(t.Package, key)
		switch {
		case err == nil && required.isOn(e):
		case err == nil && required != cs.byKey[key]:
			return fmt.Errorf("it requires the component %q of package %s, whose key has given way to that of package %s",
				key, t.Package, cs.byKey[key].Package)
		default:
			return fmt.Errorf("it requires the component %q", key)
		}
	}
	return nil
}

// decodeOver returns a copy of a component with data, if there is any, decoded over it. keys are those of data.
func (t *componentType) decodeOver(base componentValue, data any, keys *plaindata.NumberKeys) (componentValue, error) {
	value := componentValue{codec.Clone(base.fields), base.keys.Union(keys)}
	if data == nil {
		return value, nil
	}
	return value, t.codec.DecodeValue(data, value.fields)
}
