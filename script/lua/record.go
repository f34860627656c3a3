package lua

import (
	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// recordMaker is the VM's [script.RecordMaker]. Its records are tables.
type recordMaker struct{ vm *vm }

func (m recordMaker) NewRecord(fields int) any {
	table := m.vm.root.CreateTable(0, fields)
	markObject(table, nil)
	t := fieldsOf(table)
	t.keys, t.k2i = make([]glua.LValue, 0, fields), make(map[glua.LValue]int, fields)
	return table
}

func (m recordMaker) SetNumber(record any, key string, n float64) {
	m.set(record, key, glua.LNumber(n))
}

func (m recordMaker) SetData(record any, key string, data any) {
	if value := m.vm.dataToLua(data); value != glua.LNil {
		m.set(record, key, value)
	}
}

// set is RawSetString for a key that is new to the table. That would allocate the key twice, and grow the list of keys by steps.
func (m recordMaker) set(record any, key string, value glua.LValue) {
	boxedKey := m.vm.fieldKeys[key]
	if boxedKey == nil {
		boxedKey = glua.LString(key)
		m.vm.fieldKeys[key] = boxedKey
	}
	t := fieldsOf(record.(*glua.LTable))
	t.strdict[key] = value
	t.k2i[boxedKey] = len(t.keys)
	t.keys = append(t.keys, boxedKey)
}

// structFromLua fills argument i of f straight from a table, and reports whether it could.
func (v *vm) structFromLua(f *script.GoFunc, i int, table *glua.LTable, out *script.Value) bool {
	argument, ok := f.StructArgument(i)
	if !ok || !v.fillStruct(argument, table) {
		return false
	}
	*out = argument.Value()
	return true
}

func (v *vm) fillStruct(target script.StructArgument, table *glua.LTable) bool {
	if _, isCodedError := causeOf(table); isCodedError {
		return false
	}
	for key, item := table.Next(glua.LNil); key != glua.LNil; key, item = table.Next(key) {
		name, isText := key.(glua.LString)
		if !isText || !v.fillField(target, string(name), item) {
			return false
		}
	}
	return true
}

func (v *vm) fillField(target script.StructArgument, key string, item glua.LValue) bool {
	if table, isTable := item.(*glua.LTable); isTable && table.Len() == 0 {
		if inner, isStruct := target.Inside(key); isStruct {
			return v.fillStruct(inner, table)
		}
	}
	var value script.Value
	return v.fromLua(item, &value) == nil && target.Set(key, &value)
}
