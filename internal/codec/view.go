package codec

import (
	"fmt"
	"reflect"

	"github.com/jengine-go/jengine/script/plaindata"
)

// maxViewItems is how many items one decoding may copy out of views. A small list can hold a large view many times over.
const maxViewItems = 1_000_000

var errViewTooLarge = fmt.Errorf("its copy would hold more than %d items: have Go take a ReadOnlySlice or a ReadOnlyMap", maxViewItems)

// isView reports whether a handle is a script.ReadOnlySlice or a script.ReadOnlyMap.
func isView(handle plaindata.Opaque) bool {
	kind := reflect.TypeOf(handle).Kind()
	return kind == reflect.Slice || kind == reflect.Map
}

// needsCopyOfView reports whether data is a view, and out an ordinary collection or struct. Go code may change one of those,
// so it must not share the view's memory.
func needsCopyOfView(data any, out reflect.Value) bool {
	handle, isHandle := data.(plaindata.Opaque)
	if !isHandle || !isView(handle) || reflect.TypeOf(data) == out.Type() {
		return false
	}
	switch out.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map, reflect.Struct:
		return !isCustom(out)
	default:
		return false
	}
}

// copyViews returns data with a list or a map in the place of each view.
func (d decoder) copyViews(data any) (any, error) {
	copied, err := encoder{Codec: d.Codec, viewItems: d.viewItems}.encode(reflect.ValueOf(data), 0)
	if *d.viewItems > maxViewItems { // said without the path to the item that was one too many
		return nil, errViewTooLarge
	}
	return copied, err
}
