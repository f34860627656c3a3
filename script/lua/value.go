package lua

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// tableWalk bounds the depth and the size of the tables in one value, and notices a table that is inside itself.
type tableWalk = vmkit.Walk[*glua.LTable]

// toLua converts an argument or a result from Go.
func (v *vm) toLua(value *script.Value) glua.LValue {
	switch value.Kind {
	case script.KindNumber:
		// The same number often comes many times in a row, as dt does. Comparing bits tells 0 from -0.
		last, ok := v.lastNumber.(glua.LNumber)
		if !ok || math.Float64bits(float64(last)) != math.Float64bits(value.Number) {
			v.lastNumber = glua.LNumber(value.Number)
		}
		return v.lastNumber
	case script.KindString:
		return glua.LString(value.Text)
	default:
		return v.dataToLua(value.Plain())
	}
}

func sortedKeys(data map[string]any) []string { return slices.Sorted(maps.Keys(data)) }

// dataToLua converts plain data. A list or a map is copied into a new table.
func (v *vm) dataToLua(data any) glua.LValue {
	switch data := data.(type) {
	case bool:
		return glua.LBool(data)
	case float64:
		return glua.LNumber(data)
	case string:
		return glua.LString(data)
	case []any:
		table := v.root.CreateTable(len(data), 0)
		for i, item := range data {
			table.RawSetInt(i+1, v.dataToLua(item))
		}
		return table
	case map[string]any:
		table := v.root.CreateTable(0, len(data))
		for _, key := range sortedKeys(data) { // pairs follows this order
			table.RawSetString(key, v.dataToLua(data[key]))
		}
		return table
	case script.Func:
		if own, ok := data.(*function); ok && own.vm == v && own.boundArg == nil {
			return own.fn
		}
		return v.root.NewFunction(v.bindScriptFunc(data))
	}
	return glua.LNil
}

// fromLua converts an argument or a result for Go. It sets only the fields of out that the kind uses.
func (v *vm) fromLua(value glua.LValue, out *script.Value) (err error) {
	switch value := value.(type) {
	case glua.LNumber:
		out.Kind, out.Number = script.KindNumber, float64(value)
	case glua.LString:
		out.Kind, out.Text = script.KindString, string(value)
	case glua.LBool:
		*out = script.Bool(bool(value))
	case *glua.LNilType:
		out.Kind = script.KindNil
	default:
		out.Kind = script.KindData
		out.Data, err = v.dataFromLua(value, &tableWalk{})
	}
	return err
}

// dataFromLua copies a value into plain data. A function in it belongs to the instance that is running.
func (v *vm) dataFromLua(value glua.LValue, walk *tableWalk) (any, error) {
	switch value := value.(type) {
	case glua.LNumber:
		return float64(value), nil
	case glua.LString:
		return string(value), nil
	case glua.LBool:
		return bool(value), nil
	case *glua.LNilType:
		return nil, nil
	case *glua.LFunction:
		v.noteHandedLocals(value)
		return v.newHandle(value, v.running, nil), nil
	case *glua.LTable:
		return v.tableFromLua(value, walk)
	}
	return nil, fmt.Errorf("a %s cannot be given to Go", value.Type())
}

// tableFromLua gives a list if the keys are exactly 1 to n, and otherwise a map.
func (v *vm) tableFromLua(table *glua.LTable, walk *tableWalk) (any, error) {
	if err := walk.Enter(table); err != nil {
		return nil, err
	}
	defer walk.Leave()
	list := []any{}
	var fields map[string]any // nil for as long as the keys are those of a list
	for key, item := table.Next(glua.LNil); key != glua.LNil; key, item = table.Next(key) {
		if err := walk.Count(1); err != nil {
			return nil, err
		}
		data, err := v.dataFromLua(item, walk)
		if err != nil {
			return nil, err
		}
		if fields == nil && key == glua.LNumber(len(list)+1) {
			list = append(list, data)
			continue
		}
		if fields == nil {
			fields = listToMap(list)
		}
		name, ok := asText(key)
		if !ok {
			return nil, fmt.Errorf("a table with a %s for a key cannot be given to Go", key.Type())
		}
		if _, taken := fields[name]; taken {
			return nil, fmt.Errorf("the table has %s for a key both as a number and as a string", name)
		}
		fields[name] = data
	}
	if fields == nil {
		return list, nil
	}
	return fields, nil
}

// listToMap gives each item its Lua position, as a string, for a key.
func listToMap(list []any) map[string]any {
	fields := map[string]any{}
	for i, item := range list {
		fields[strconv.Itoa(i+1)] = item
	}
	return fields
}
