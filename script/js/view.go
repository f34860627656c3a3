package js

import (
	"fmt"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
)

// viewToJS converts a script.ListView or a script.MapView that was found inside some number of others.
func (v *vm) viewToJS(source any, depth int) *goja.Object {
	if list, ok := source.(script.ListView); ok {
		return v.runtime.NewDynamicArray(&listView{vm: v, source: list, depth: depth})
	}
	record, _ := source.(script.MapView)
	return v.runtime.NewDynamicObject(&mapView{vm: v, source: record, depth: depth})
}

// listView is the goja.DynamicArray behind a view of a Go slice.
type listView struct {
	vm     *vm
	source script.ListView
	depth  int
}

func (s *listView) forGo() plaindata.Opaque { return s.source }

func (s *listView) Len() int { return s.source.Len() }

func (s *listView) Get(i int) goja.Value {
	if i < 0 || i >= s.Len() {
		return nil
	}
	item, err := s.source.Item(s.vm.registry, i)
	if err != nil {
		s.vm.throw(fmt.Errorf("item %d of %s: %w", i, plaindata.DescribeOpaque(s.source), err))
	}
	return s.vm.itemToJS(&item, s.source, s.depth)
}

func (s *listView) Set(int, goja.Value) bool { return s.vm.refuseChange(s.source) }

func (s *listView) SetLen(int) bool { return s.vm.refuseChange(s.source) }

// mapView is the goja.DynamicObject behind a view of a Go map.
type mapView struct {
	vm     *vm
	source script.MapView
	depth  int
}

func (m *mapView) forGo() plaindata.Opaque { return m.source }

func (m *mapView) Get(key string) goja.Value {
	item, found, err := m.source.Item(m.vm.registry, key)
	if err != nil {
		m.vm.throw(fmt.Errorf("item %q of %s: %w", key, plaindata.DescribeOpaque(m.source), err))
	}
	if !found {
		return nil
	}
	return m.vm.itemToJS(&item, m.source, m.depth)
}

func (m *mapView) Has(key string) bool {
	_, found, _ := m.source.Item(m.vm.registry, key) // reading it reports the error
	return found
}

func (m *mapView) Keys() []string { return m.source.Keys() }

func (m *mapView) Set(string, goja.Value) bool { return m.vm.refuseChange(m.source) }

func (m *mapView) Delete(string) bool { return m.vm.refuseChange(m.source) }

// itemToJS converts an item of a view. It is read-only too, or a write to it would be lost without a word.
func (v *vm) itemToJS(item *script.Value, source plaindata.Opaque, depth int) goja.Value {
	if item.Kind != script.KindData {
		return v.toJS(item)
	}
	// A view that holds itself gives a new object at each read, so JSON.stringify would never notice the cycle.
	if depth >= plaindata.MaxDepth {
		v.throw(plaindata.ErrTooDeep)
	}
	return v.readOnly(item.Data, vmkit.ItemOf(source), depth+1)
}

// refuseChange throws, because returning false would pass unnoticed outside strict mode.
func (v *vm) refuseChange(view plaindata.Opaque) bool {
	v.throw(vmkit.CannotChange(plaindata.DescribeOpaque(view)))
	return false
}
