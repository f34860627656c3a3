package lua

import (
	"fmt"
	"math"
	"strconv"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// view is what a userdata holds that reads like a table, and cannot be changed.
type view interface {
	// describe says what it is, for errors.
	describe() string
	// length is what # gives.
	length() int
	get(key glua.LValue) (glua.LValue, error)
	// keyAfter returns the key that follows one, the first for nil, and nil after the last. Its value may be nil.
	keyAfter(key glua.LValue) glua.LValue
}

func (v *vm) newView(content view) *glua.LUserData {
	return &glua.LUserData{Value: content, Metatable: v.viewMetatable}
}

// readOnly wraps a new table, and each table in it, in a view. It returns any other value as it is.
func (v *vm) readOnly(value glua.LValue, what string) glua.LValue {
	table, ok := value.(*glua.LTable)
	if !ok {
		return value
	}
	for key, item := table.Next(glua.LNil); key != glua.LNil; key, item = table.Next(key) {
		if item.Type() == glua.LTTable {
			table.RawSet(key, v.readOnly(item, what))
		}
	}
	return v.newView(&tableView{table: table, what: what})
}

// tableView is a view of a table that no script can reach: a constant, or an item of another view.
type tableView struct {
	table *glua.LTable
	what  string
}

// withoutView returns the table behind a tableView, which must not reach a script. It returns any other value as it is.
func withoutView(value glua.LValue) glua.LValue {
	if content, ok := held[*tableView](value); ok {
		return content.table
	}
	return value
}

func (t *tableView) describe() string { return t.what }

func (t *tableView) length() int { return t.table.Len() }

func (t *tableView) get(key glua.LValue) (glua.LValue, error) { return t.table.RawGet(key), nil }

func (t *tableView) keyAfter(key glua.LValue) glua.LValue {
	next, _ := nextEntry(t.table, key)
	return next
}

// listView is a view of a Go slice.
type listView struct {
	vm     *vm
	source script.ListView
}

func (s *listView) describe() string { return plaindata.DescribeOpaque(s.source) }

func (s *listView) length() int { return s.source.Len() }

func (s *listView) get(key glua.LValue) (glua.LValue, error) {
	n, _ := key.(glua.LNumber)
	position := float64(n)
	if position != math.Trunc(position) || position < 1 || position > float64(s.length()) {
		return glua.LNil, nil
	}
	item, err := s.source.Item(s.vm.registry, int(position)-1)
	if err != nil {
		return nil, fmt.Errorf("item %d of %s: %w", int(position), s.describe(), err)
	}
	return s.vm.itemToLua(&item, s.source), nil
}

func (s *listView) keyAfter(key glua.LValue) glua.LValue {
	position, _ := key.(glua.LNumber)
	if position >= 0 && position < glua.LNumber(s.length()) {
		return position + 1
	}
	return glua.LNil
}

// itemToLua converts an item of a view. It is read-only too, or a write to it would be lost without a word.
func (v *vm) itemToLua(item *script.Value, source plaindata.Opaque) glua.LValue {
	if item.Kind != script.KindData {
		return v.toLua(item)
	}
	return v.readOnly(v.toLua(item), vmkit.ItemOf(source))
}

// mapView is a view of a Go map.
type mapView struct {
	vm        *vm
	source    script.MapView
	following map[glua.LValue]glua.LValue // the key after each, as of the start of the last loop
}

func (m *mapView) describe() string { return plaindata.DescribeOpaque(m.source) }

func (m *mapView) length() int { return m.source.Len() }

func (m *mapView) get(key glua.LValue) (glua.LValue, error) {
	name, ok := keyText(key)
	if !ok || key.Type() != glua.LTString && !m.source.HasNumberKeys() {
		return glua.LNil, nil
	}
	item, _, err := m.source.Item(m.vm.registry, name)
	if err != nil {
		return nil, fmt.Errorf("item %s of %s: %w", strconv.Quote(name), m.describe(), err)
	}
	return m.vm.itemToLua(&item, m.source), nil
}

func (m *mapView) keyAfter(key glua.LValue) glua.LValue {
	if key == glua.LNil || m.following == nil {
		m.listKeys()
	}
	if next, ok := m.following[key]; ok {
		return next
	}
	return glua.LNil
}

func (m *mapView) listKeys() {
	m.following = make(map[glua.LValue]glua.LValue, m.length())
	previous := glua.LNil
	for _, name := range m.source.Keys() {
		key := m.keyOf(name)
		m.following[previous] = key
		previous = key
	}
}

// keyOf gives an integer key as a number, but as its digits if the VM has no exact form for it.
func (m *mapView) keyOf(name string) glua.LValue {
	if m.source.HasNumberKeys() {
		if n, ok := parseInteger(name); ok && (n.magnitude <= plaindata.MaxInteger || m.vm.registry.HasRichValues()) {
			return m.vm.integerToLua(n)
		}
	}
	return glua.LString(name)
}
