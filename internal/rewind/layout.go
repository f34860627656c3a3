package rewind

import (
	"reflect"
	"strings"
	"sync"

	"github.com/jengine-go/jengine/script/plaindata"
)

// layout says how to walk a type under one home package.
type layout struct {
	typ reflect.Type
	// indirect says that a value leads to more memory that the walk visits.
	indirect bool
	home     string

	fields []fieldLayout // a struct's, without those tagged "-" or "constant"
	saved  []fieldLayout // those of a struct's fields that a save holds
	key    *layout       // a map's
	elem   *layout       // nil for a pointer that is a handle
}

type fieldLayout struct {
	*layout
	name    string
	index   int
	savedAs string // its key in a save
}

type layoutKey struct {
	typ  reflect.Type
	home string
}

// layouts holds what follows from a type alone, so engines can share it.
var layouts sync.Map

// layoutOf returns a type's layout. An empty home is filled in by the first named type.
func layoutOf(t reflect.Type, home string) *layout {
	cached, _ := layouts.Load(layoutKey{t, home})
	if l, ok := cached.(*layout); ok {
		return l
	}
	l := layoutBuilder{}.build(t, home)
	layouts.Store(layoutKey{t, home}, l)
	return l
}

// layoutBuilder holds the layouts that are being built, since a type can hold itself.
type layoutBuilder map[layoutKey]*layout

func (b layoutBuilder) build(t reflect.Type, home string) *layout {
	if t.Kind() == reflect.Struct && home == "" && !isPlainLibrary(t.PkgPath()) {
		home = packageOf(t)
	}
	if l := b[layoutKey{t, home}]; l != nil {
		return l
	}
	// A type that holds itself does so through a pointer, a slice or a map, so it is indirect while it is being built.
	l := &layout{typ: t, home: home, indirect: true}
	b[layoutKey{t, home}] = l
	switch t.Kind() {
	case reflect.Pointer:
		l.indirect = isFollowed(t.Elem(), home)
		if l.indirect {
			l.elem = b.build(t.Elem(), home)
		}
	case reflect.Slice:
		l.elem = b.build(t.Elem(), home)
	case reflect.Map:
		l.key = b.build(t.Key(), home)
		l.elem = b.build(t.Elem(), home)
	case reflect.Array:
		l.elem = b.build(t.Elem(), home)
		l.indirect = l.elem.indirect
	case reflect.Struct:
		b.addFields(l)
	case reflect.Interface: // its layout is that of whatever it holds
	default:
		l.indirect = false
	}
	return l
}

func (b layoutBuilder) addFields(l *layout) {
	indirect := false
	for i := range l.typ.NumField() {
		field := l.typ.Field(i)
		home := l.home
		switch field.Tag.Get("keep") {
		case "-":
			continue
		case "follow":
			home = ""
		}
		inner := b.build(field.Type, home)
		f := fieldLayout{layout: inner, name: field.Name, index: i, savedAs: savedKey(l.typ, field)}
		if f.savedAs != "" {
			l.saved = append(l.saved, f)
		}
		if field.Tag.Get("keep") != "constant" {
			l.fields = append(l.fields, f)
			indirect = indirect || inner.indirect
		}
	}
	l.indirect = indirect
}

// isFollowed reports whether a pointer to a type leads to more of the same state.
func isFollowed(t reflect.Type, home string) bool {
	if t.Kind() != reflect.Struct || !hasPrivateField(t) || packageOf(t) == home || isPlainLibrary(t.PkgPath()) {
		return true
	}
	return home == "" && !isNeverHome(t)
}

// isNeverHome reports whether a struct's first field marks it as a handle to all but its own package.
func isNeverHome(t reflect.Type) bool { return t.Field(0).Tag.Get("keep") == "handle" }

func hasPrivateField(t reflect.Type) bool {
	for field := range t.Fields() {
		if !field.IsExported() {
			return true
		}
	}
	return false
}

// savedKey returns the key of a struct's field in a save, or "" if it is not saved.
func savedKey(t reflect.Type, field reflect.StructField) string {
	if field.Tag.Get("keep") == "memory" || field.Name == "_" {
		return ""
	}
	if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); tag != "" && tag != "-" {
		return tag
	}
	key := plaindata.SnakeCase(field.Name)
	if _, err := plaindata.FieldByKey(t, key); err == nil && !field.IsExported() { // speed beside Speed
		return "_" + key
	}
	return key
}

func (l *layout) savedKeys() []string {
	var keys []string
	for _, f := range l.saved {
		keys = append(keys, f.savedAs)
	}
	return keys
}

// isPlainLibrary reports whether a standard package's types hold only their own data, with no lock, file or goroutine.
func isPlainLibrary(path string) bool {
	return strings.HasPrefix(path, "math/") || strings.HasPrefix(path, "container/")
}

// packageOf returns the package that declares a struct type. For one with no name, only a private field can tell.
func packageOf(t reflect.Type) string {
	if t.PkgPath() != "" {
		return t.PkgPath()
	}
	for field := range t.Fields() {
		if field.PkgPath != "" {
			return field.PkgPath
		}
	}
	return ""
}

// field returns a field of an addressable struct, as a value that can be read and set even if the field is private.
func field(v reflect.Value, f fieldLayout) reflect.Value {
	value := v.Field(f.index)
	if value.CanSet() {
		return value
	}
	return reflect.NewAt(f.typ, value.Addr().UnsafePointer()).Elem()
}

// addressable returns a copy of a value that has an address, so that field works on it.
func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}
