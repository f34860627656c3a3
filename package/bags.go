package pack

import (
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// bags keeps entities' named bags of fields. A typed bag belongs to the package that registered it. Any other name is
// a free bag, which holds whatever plain data is written to it.
type bags struct {
	world    *ecs.World
	entities *entities
	codec    *codec.Codec
	logger   *slog.Logger

	typed []*typedBag // in the order of registering
}

// typedBag is a registered [Bag] without its Go type.
type typedBag struct {
	BagInfo
	givesWay bool

	get     func(e ecs.Entity) reflect.Value // invalid if absent
	create  func(e ecs.Entity)               // if it is absent, and is a component
	onWrite func(e ecs.Entity, field string) error
}

// freeBags is the component that holds an entity's free bags, by name and then by field.
type freeBags map[string]map[string]any

func newBags(world *ecs.World, entities *entities, conversions *codec.Codec, logger *slog.Logger) *bags {
	return &bags{world: world, entities: entities, codec: conversions, logger: logger}
}

// isWritable reports whether scenes and scripts may write a field of a typed bag.
func isWritable(f plaindata.Field) bool { return f.Tag.Get("script") == "write" }

// add registers a typed bag, unless its name is taken.
func (bs *bags) add(b *typedBag) error {
	other := bs.findTyped(b.Name)
	switch {
	case other != nil && !other.givesWay && !b.givesWay:
		return fmt.Errorf("the bag %q is already registered by package %s", b.Name, other.Package)
	case b.Type.Kind() != reflect.Struct:
		return fmt.Errorf("the bag %q must be a struct", b.Name)
	case b.givesWay && slices.ContainsFunc(plaindata.Fields(b.Type), isWritable):
		return fmt.Errorf("the bag %q gives way to whoever writes to it, so it can have no field for scripts to write", b.Name)
	case other != nil && !other.givesWay:
		bs.giveWay(b, "package "+other.Package)
		return nil
	case other != nil:
		bs.giveWay(other, "package "+b.Package)
	}
	bs.typed = append(bs.typed, b)
	return nil
}

func (bs *bags) giveWay(loser *typedBag, winner string) {
	bs.logger.Warn(gaveWay("bag", loser.Name, loser.Package, winner))
	bs.typed = slices.DeleteFunc(bs.typed, func(b *typedBag) bool { return b == loser })
}

// findTyped returns the typed bag of a name, or nil if the name is a free bag's.
func (bs *bags) findTyped(name string) *typedBag {
	for _, b := range bs.typed {
		if b.Name == name {
			return b
		}
	}
	return nil
}

// findTypedToWrite is findTyped for a write. Nobody may write to a bag that gives way, so the write shows that the game
// has a free bag of that name.
func (bs *bags) findTypedToWrite(name string) *typedBag {
	b := bs.findTyped(name)
	if b != nil && b.givesWay {
		bs.giveWay(b, "the game, which writes to it")
		return nil
	}
	return b
}

func (bs *bags) infos() []BagInfo {
	infos := make([]BagInfo, len(bs.typed))
	for i, b := range bs.typed {
		infos[i] = b.BagInfo
	}
	return infos
}

func (bs *bags) namesOf(e ecs.Entity) []string {
	var names []string
	if free := ecs.Get[freeBags](bs.world, e); free != nil {
		names = slices.Collect(maps.Keys(*free))
	}
	for _, b := range bs.typed {
		if b.get(e).IsValid() {
			names = append(names, b.Name)
		}
	}
	slices.Sort(names)
	return names
}

func (bs *bags) read(e ecs.Entity, name, field string) (any, error) {
	if b := bs.findTyped(name); b != nil {
		return codec.Read(b.get(e), field)
	}
	free := ecs.Get[freeBags](bs.world, e)
	if free == nil || (*free)[name] == nil {
		return nil, nil
	}
	if field == "" {
		return codec.Encode((*free)[name])
	}
	return codec.Encode((*free)[name][field])
}

// write copies a value into a field. keys are the value's number keys, if a script gave it.
func (bs *bags) write(e ecs.Entity, name, field string, value any, keys *plaindata.NumberKeys) error {
	if err := bs.entities.check(e); err != nil {
		return err
	}
	data, err := codec.Encode(value)
	if err != nil {
		return plaindata.At(name, err)
	}
	if b := bs.findTypedToWrite(name); b != nil {
		err = bs.writeTyped(e, b, field, data)
	} else if data == nil {
		delete(bs.freeBag(e, name), field)
	} else {
		bs.freeBag(e, name)[field] = data
	}
	if err != nil {
		return plaindata.At(name, err)
	}
	bs.setNumberKeys(e, name, field, keys)
	return nil
}

// create gives an entity a bag, if it lacks it.
func (bs *bags) create(e ecs.Entity, name string) {
	if b := bs.findTypedToWrite(name); b != nil {
		b.create(e)
	} else {
		bs.freeBag(e, name)
	}
}

// freeBag returns the fields of an entity's free bag, making it if need be.
func (bs *bags) freeBag(e ecs.Entity, name string) map[string]any {
	all := freeBags{}
	if existing := ecs.Get[freeBags](bs.world, e); existing != nil {
		all = *existing
	} else {
		ecs.Set(bs.world, e, all)
	}
	if all[name] == nil {
		all[name] = map[string]any{}
	}
	return all[name]
}

// checkFields returns the first error that writing these fields to a bag would give.
func (bs *bags) checkFields(name string, fields map[string]any) error {
	b := bs.findTypedToWrite(name)
	if b == nil {
		return nil
	}
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		if _, err := bs.checkWrite(b, path, fields[path]); err != nil {
			return err
		}
	}
	return nil
}

// fieldByKey returns the field that a key leads into, under the key that scripts read it by. A mapstructure tag may give
// it another, or squash its own fields beside it.
func (b *typedBag) fieldByKey(key string) (*plaindata.Field, error) {
	named, err := plaindata.FieldByKey(b.Type, key)
	if err != nil {
		return nil, err
	}
	fields := plaindata.Fields(b.Type)
	for i := range fields {
		if outer := fields[i].Index; len(outer) <= len(named.Index) && slices.Equal(outer, named.Index[:len(outer)]) {
			return &fields[i], nil
		}
	}
	return named, nil
}

// checkWrite tries a write on an empty bag, and returns the struct field that it lands in.
func (bs *bags) checkWrite(b *typedBag, path string, data any) (*plaindata.Field, error) {
	key, rest, _ := strings.Cut(path, ".")
	f, err := b.fieldByKey(key)
	if err != nil {
		return nil, err
	}
	if !isWritable(*f) {
		return nil, plaindata.At(key, fmt.Errorf("only package %s writes this field", b.Package))
	}
	if rest != "" { // a deeper path may lead through a pointer, which an empty bag lacks
		return f, nil
	}
	return f, bs.codec.Write(reflect.New(b.Type).Elem(), path, data)
}

// writeTyped writes a field and tells the bag's package, which may refuse it: the field is then put back.
func (bs *bags) writeTyped(e ecs.Entity, b *typedBag, path string, data any) error {
	f, err := bs.checkWrite(b, path, data)
	if err != nil {
		return err
	}
	b.create(e)
	bag := b.get(e)
	if !bag.IsValid() {
		return fmt.Errorf("%s has no such bag", bs.entities.describe(e))
	}
	before := reflect.New(f.Type).Elem()
	before.Set(bag.FieldByIndex(f.Index))
	if err := bs.codec.Write(bag, path, data); err != nil {
		return err
	}
	refusal := b.onWrite(e, f.Key)
	if refusal == nil {
		return nil
	}
	if moved := b.get(e); moved.IsValid() { // the callback may have moved or removed the bag
		moved.FieldByIndex(f.Index).Set(before)
	}
	return plaindata.At(f.Key, refusal)
}
