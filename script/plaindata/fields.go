package plaindata

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Field is an exported struct field as files and scripts see it.
type Field struct {
	reflect.StructField
	Key       string // the json tag's name, or the Go name in snake_case
	OmitEmpty bool   // its tag says omitempty or omitzero
	Remain    bool   // it is a map that holds the keys which no other field has; only among [MapstructureFields]
	OldKey    string // what Key was in the first release, if that differs
}

// The caches hold what follows from a type alone, so engines can share them.
var fieldCache, mapstructureCache sync.Map

// Fields lists a struct type's fields in order, with those of embedded structs in place. Of two with one key, the less
// deeply embedded is listed, or else the first. The slice is shared: do not change it.
func Fields(t reflect.Type) []Field { return fieldsByTags(t, &fieldCache, "json") }

// MapstructureFields is [Fields] as mapstructure tags have them, with the options squash, remain and omitempty.
// A field with no such tag goes by its json tag or its name. A "-" in either tag leaves it out.
func MapstructureFields(t reflect.Type) []Field {
	return fieldsByTags(t, &mapstructureCache, "mapstructure", "json")
}

// fieldsByTags lists a struct's fields, each by the first of some tags that it has.
func fieldsByTags(t reflect.Type, cache *sync.Map, tagNames ...string) []Field {
	cached, _ := cache.Load(t)
	if fields, ok := cached.([]Field); ok {
		return fields
	}
	return listFields(t, cache, slices.Clone(tagNames)) // copied, so that the usual call above allocates nothing
}

// listFields works out what fieldsByTags gives, and caches it.
func listFields(t reflect.Type, cache *sync.Map, tagNames []string) []Field {
	var fields []Field
	for f := range t.Fields() {
		tag := readTag(f, tagNames)
		switch {
		case tag.key == "-" || readTag(f, []string{"json"}).key == "-":
		case isInline(f, tag):
			for _, inner := range fieldsByTags(f.Type, cache, tagNames...) {
				inner.Index = slices.Concat(f.Index, inner.Index)
				fields = append(fields, inner)
			}
		case f.IsExported() && f.Type.Kind() != reflect.Func && f.Type.Kind() != reflect.Chan:
			fields = append(fields, newField(f, tag))
		}
	}
	keepOldKeysThatClash(fields)
	fields = withoutShadowed(fields)
	cache.Store(t, fields)
	return fields
}

// fieldTag is what a struct tag says of a field.
type fieldTag struct {
	key                       string
	omitEmpty, squash, remain bool
	nested                    bool // mapstructure gives it a key of its own, even if it is embedded
}

// isInline reports whether a field is a struct whose own fields stand in its place.
func isInline(f reflect.StructField, tag fieldTag) bool {
	if f.Type.Kind() != reflect.Struct {
		return false
	}
	if !f.IsExported() {
		return f.Anonymous
	}
	return tag.squash || f.Anonymous && !tag.nested
}

func readTag(f reflect.StructField, tagNames []string) fieldTag {
	for _, name := range tagNames {
		text, tagged := f.Tag.Lookup(name)
		if !tagged {
			continue
		}
		key, options, _ := strings.Cut(text, ",")
		return fieldTag{
			key:       key,
			omitEmpty: strings.Contains(options, "omit"),
			squash:    name == "mapstructure" && strings.Contains(options, "squash"),
			remain:    name == "mapstructure" && strings.Contains(options, "remain"),
			nested:    name == "mapstructure" && key != "",
		}
	}
	return fieldTag{}
}

func newField(f reflect.StructField, tag fieldTag) Field {
	field := Field{StructField: f, Key: tag.key, OmitEmpty: tag.omitEmpty, Remain: tag.remain && f.Type.Kind() == reflect.Map}
	if field.Key != "" {
		return field
	}
	field.Key = SnakeCase(f.Name)
	if old := snakeCase(f.Name, startsWordAtFirstRelease); old != field.Key {
		field.OldKey = old
	}
	return field
}

// keepOldKeysThatClash leaves a field its key of the first release if another field has the new one, so that neither is lost.
func keepOldKeysThatClash(fields []Field) {
	for i, f := range fields {
		clashes := func(other Field) bool { return other.Key == f.Key && other.OldKey != f.OldKey }
		if f.OldKey != "" && slices.ContainsFunc(fields, clashes) {
			fields[i].Key, fields[i].OldKey = f.OldKey, ""
		}
	}
}

// withoutShadowed keeps one field for each key, as Go's selectors do for each name.
func withoutShadowed(fields []Field) []Field {
	winners := map[string]int{}
	for i, f := range fields {
		winner, taken := winners[f.Key]
		if !taken || len(f.Index) < len(fields[winner].Index) {
			winners[f.Key] = i
		}
	}
	var kept []Field
	for i, f := range fields {
		if winners[f.Key] == i {
			kept = append(kept, f)
		}
	}
	return kept
}

// FieldByKey finds a field by its key among [Fields], or else among [MapstructureFields], or else by the key that it had
// in the first release, such as target_i_ds for TargetIDs. Its error names the nearest key.
func FieldByKey(t reflect.Type, key string) (*Field, error) {
	fields := Fields(t)
	for i := range fields {
		if fields[i].Key == key {
			return &fields[i], nil
		}
	}
	tagged := MapstructureFields(t)
	for i := range tagged {
		if tagged[i].Key == key {
			return &tagged[i], nil
		}
	}
	for i := range fields {
		if fields[i].OldKey == key && key != "" {
			return &fields[i], nil
		}
	}
	return nil, newUnknownField(key, fields, tagged)
}
