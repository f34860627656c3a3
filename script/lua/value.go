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

type walk = vmkit.Walk[*glua.LTable]

func (v *vm) toLua(value *script.Value) glua.LValue {
	switch value.Kind {
	case script.KindNumber:
		if last, ok := v.boxed.(glua.LNumber); !ok || math.Float64bits(float64(last)) != math.Float64bits(value.Number) {
			v.boxed = glua.LNumber(value.Number)
		}
		return v.boxed
	case script.KindString:
		return glua.LString(value.Text)
	default:
		return v.dataToLua(value.Plain())
	}
}

func sortedKeys(data map[string]any) []string { return slices.Sorted(maps.Keys(data)) }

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
		if own, ok := data.(*function); ok && own.vm == v && own.first == nil {
			return own.fn
		}
		return v.root.NewFunction(v.bindForeign(data))
	}
	return glua.LNil
}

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
		out.Data, err = v.dataFromLua(value, &walk{})
	}
	return err
}

func (v *vm) dataFromLua(value glua.LValue, w *walk) (any, error) {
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
		return v.funcOf(value, v.running), nil
	case *glua.LTable:
		return v.tableFromLua(value, w)
	}
	return nil, fmt.Errorf("a %s cannot be given to Go", value.Type())
}

// tableFromLua gives a list if the keys are exactly 1 to n, and otherwise a map.
func (v *vm) tableFromLua(table *glua.LTable, w *walk) (any, error) {
	if err := w.Enter(table); err != nil {
		return nil, err
	}
	defer w.Leave()
	list := []any{}
	var fields map[string]any
	for key, item := table.Next(glua.LNil); key != glua.LNil; key, item = table.Next(key) {
		if err := w.Count(1); err != nil {
			return nil, err
		}
		data, err := v.dataFromLua(item, w)
		if err != nil {
			return nil, err
		}
		if fields == nil && key == glua.LNumber(len(list)+1) {
			list = append(list, data)
			continue
		}
		if fields == nil {
			fields = map[string]any{}
			for i, data := range list {
				fields[strconv.Itoa(i+1)] = data
			}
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
