package pack

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Bag publishes a Go struct to scripts under a name, for Entity.get_custom and Entity.set_custom.
// A field is converted only when it is read. Scripts and scenes may write the fields tagged `script:"write"`.
type Bag[T any] struct {
	Name string
	Doc  string
	// Read returns the entity's bag, or nil if it has none. If Read is nil the bag is the entity's component
	// of type T, which the first write adds.
	Read func(e ecs.Entity) *T
	// OnWrite runs after a field is written. An error undoes the write.
	OnWrite func(e ecs.Entity, bag *T, field string) error
}

// BagInfo describes a typed bag, for tools.
type BagInfo struct {
	Name, Doc, Package string
	Type               reflect.Type
}

type typedBag struct {
	BagInfo
	read    func(e ecs.Entity, create bool) reflect.Value // invalid if absent
	written func(e ecs.Entity, field string) error
}

type bags struct{ typedBags []*typedBag }

// freeBags is the component that holds the bags that no package has typed.
type freeBags map[string]map[string]any

// RegisterBag gives a bag's name a type.
func RegisterBag[T any](h *Host, bag Bag[T]) {
	if other := h.typedBag(bag.Name); other != nil {
		h.fault("the bag %q is already registered by package %s", bag.Name, other.Package)
		return
	}
	if reflect.TypeFor[T]().Kind() != reflect.Struct {
		h.fault("the bag %q must be a struct", bag.Name)
		return
	}
	read, stored := bag.Read, bag.Read == nil
	if stored {
		read = ecs.StoreOf[T](h.world).Get
	}
	h.typedBags = append(h.typedBags, &typedBag{
		BagInfo: BagInfo{bag.Name, bag.Doc, h.pkg, reflect.TypeFor[T]()},
		read: func(e ecs.Entity, create bool) reflect.Value {
			if create && stored && read(e) == nil {
				ecs.Set(h.world, e, *new(T))
			}
			return reflect.ValueOf(read(e)).Elem()
		},
		written: func(e ecs.Entity, field string) error {
			if bag.OnWrite == nil {
				return nil
			}
			return h.attempt(func() error { return bag.OnWrite(e, read(e), field) })
		},
	})
}

func (h *Host) typedBag(name string) *typedBag {
	for _, b := range h.typedBags {
		if b.Name == name {
			return b
		}
	}
	return nil
}

// Bags describes the typed bags, in the order of registering.
func (h *Host) Bags() []BagInfo {
	infos := make([]BagInfo, len(h.typedBags))
	for i, b := range h.typedBags {
		infos[i] = b.BagInfo
	}
	return infos
}

// BagsOf returns the names of an entity's bags, sorted.
func (h *Host) BagsOf(e ecs.Entity) []string {
	var names []string
	if free := ecs.Get[freeBags](h.world, e); free != nil {
		names = slices.Collect(maps.Keys(*free))
	}
	for _, b := range h.typedBags {
		if b.read(e, false).IsValid() {
			names = append(names, b.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Custom returns a copy of one field of an entity's bag, or of the whole bag for "". What is absent is nil.
func (h *Host) Custom(e ecs.Entity, bag, field string) (any, error) {
	if b := h.typedBag(bag); b != nil {
		return codec.Read(b.read(e, false), field)
	}
	free := ecs.Get[freeBags](h.world, e)
	if free == nil || (*free)[bag] == nil {
		return nil, nil
	}
	if field == "" {
		return codec.Encode((*free)[bag])
	}
	return codec.Encode((*free)[bag][field])
}

// SetCustom writes a copy of a value to a field of an entity's bag. In a free bag, nil removes the field.
func (h *Host) SetCustom(e ecs.Entity, bag, field string, value any) error {
	if err := h.Check(e); err != nil {
		return err
	}
	data, err := codec.Encode(value)
	if err == nil {
		if b := h.typedBag(bag); b != nil {
			err = h.writeTyped(e, b, field, data)
		} else if fields := h.freeBag(e, bag); data == nil {
			delete(fields, field)
		} else {
			fields[field] = data
		}
	}
	if err != nil {
		return plaindata.At(bag, err)
	}
	return nil
}

func (h *Host) freeBag(e ecs.Entity, name string) map[string]any {
	all := freeBags{}
	if existing := ecs.Get[freeBags](h.world, e); existing != nil {
		all = *existing
	} else {
		ecs.Set(h.world, e, all)
	}
	if all[name] == nil {
		all[name] = map[string]any{}
	}
	return all[name]
}

// check decodes a write without making it, and returns the struct field that it lands in.
func (b *typedBag) check(path string, data any) (*plaindata.Field, error) {
	key, rest, _ := strings.Cut(path, ".")
	f, err := plaindata.FieldByKey(b.Type, key)
	if err != nil {
		return nil, err
	}
	if f.Tag.Get("script") != "write" {
		return nil, plaindata.At(key, fmt.Errorf("only package %s writes this field", b.Package))
	}
	if rest == "" {
		err = codec.Write(reflect.New(b.Type).Elem(), path, data)
	}
	return f, err
}

func (h *Host) writeTyped(e ecs.Entity, b *typedBag, path string, data any) error {
	f, err := b.check(path, data)
	if err != nil {
		return err
	}
	bag := b.read(e, true)
	if !bag.IsValid() {
		return fmt.Errorf("%s has no such bag", h.Describe(e))
	}
	before := reflect.New(f.Type).Elem()
	before.Set(bag.FieldByIndex(f.Index))
	if err := codec.Write(bag, path, data); err != nil {
		return err
	}
	if err := b.written(e, f.Key); err != nil {
		if bag = b.read(e, false); bag.IsValid() {
			bag.FieldByIndex(f.Index).Set(before)
		}
		return plaindata.At(f.Key, err)
	}
	return nil
}
