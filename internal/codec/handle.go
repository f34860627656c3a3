package codec

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// encodeObject wraps a pointer of a registered type. ok is false for any other value.
func (e encoder) encodeObject(v reflect.Value) (handle any, ok bool, err error) {
	if object, isObject := e.Objects[v.Type()]; isObject {
		return object.Wrap(v.Interface()), true, nil
	}
	if v.Kind() != reflect.Struct {
		return nil, false, nil
	}
	if object, isCopy := e.Objects[reflect.PointerTo(v.Type())]; isCopy {
		return nil, true, fmt.Errorf("%s can be given to a script only by its pointer, not as a Go %s", object.Description, v.Type())
	}
	return nil, false, nil
}

// fillFromHandle gives out the Go value that a handle or a view stands for. ok is false if that does not fit out.
func fillFromHandle(data any, out reflect.Value) (ok bool) {
	if _, isOpaque := data.(plaindata.Opaque); !isOpaque {
		return false
	}
	if handle, isObject := data.(Handle); isObject && takesPointer(out.Type(), handle) {
		data = handle.Pointer()
	}
	if !reflect.TypeOf(data).AssignableTo(out.Type()) {
		return false
	}
	out.Set(reflect.ValueOf(data))
	return true
}

// takesPointer reports whether a type is to be given a handle's pointer. An any holds plain data, so it keeps the handle.
func takesPointer(t reflect.Type, handle Handle) bool {
	isAny := t.Kind() == reflect.Interface && t.NumMethod() == 0
	return !isAny && reflect.TypeOf(handle.Pointer()).AssignableTo(t)
}

var errContextCrosses = errors.New("a context.Context cannot be given to a script: make it the first argument of CallContext, " +
	"and the Go functions that the script calls can take it")

// checkVisible refuses a struct that holds something, none of which a script or a peer could see.
func (c *Codec) checkVisible(t reflect.Type) error {
	if c.ForPeers && t.Size() > 0 && len(c.Fields(t)) == 0 {
		return fmt.Errorf("%s has no exported field to send: start its fields' names with a capital letter", t)
	}
	if !c.ForScripts {
		return nil
	}
	if t.PkgPath() == "context" { // some of its types are empty, and the others show only their parent
		return errContextCrosses
	}
	if t.Size() == 0 || len(c.Fields(t)) > 0 {
		return nil
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[error]()) {
		return fmt.Errorf("a Go error (%s) cannot cross to or from a script as a value: return it as the error, or pass its text", t)
	}
	return fmt.Errorf("a Go %s has no exported field, so it cannot cross to or from a script: register it with script.Object", t)
}

// FindOpaque returns the first handle in plain data that match accepts, or nil.
func FindOpaque(data any, match func(plaindata.Opaque) bool) plaindata.Opaque {
	switch data := data.(type) {
	case plaindata.Opaque:
		if match(data) {
			return data
		}
	case []any:
		for _, item := range data {
			if found := FindOpaque(item, match); found != nil {
				return found
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			if found := FindOpaque(data[key], match); found != nil {
				return found
			}
		}
	}
	return nil
}

// RefuseOpaque returns an error if data holds a handle, which encoding/json would write as {}.
func RefuseOpaque(data any) error {
	if handle := FindOpaque(data, func(plaindata.Opaque) bool { return true }); handle != nil {
		return fmt.Errorf("%s cannot be written as JSON", plaindata.DescribeOpaque(handle))
	}
	return nil
}
