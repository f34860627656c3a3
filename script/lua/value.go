package lua

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

func (v *vm) toLua(value script.Value) glua.LValue {
	switch value.Kind {
	case script.KindNumber:
		if last, ok := v.boxed.(glua.LNumber); !ok || float64(last) != value.Number || value.Number == 0 {
			v.boxed = glua.LNumber(value.Number)
		}
		return v.boxed
	case script.KindString:
		return glua.LString(value.Text)
	default:
		return v.dataToLua(value.Plain())
	}
}

func (v *vm) dataToLua(data any) glua.LValue {
	switch data := data.(type) {
	case bool:
		return glua.LBool(data)
	case float64:
		return glua.LNumber(data)
	case string:
		return glua.LString(data)
	case []any:
		table := v.state.CreateTable(len(data), 0)
		for i, item := range data {
			table.RawSetInt(i+1, v.dataToLua(item))
		}
		return table
	case map[string]any:
		table := v.state.CreateTable(0, len(data))
		for _, key := range slices.Sorted(maps.Keys(data)) { // pairs follows this order
			table.RawSetString(key, v.dataToLua(data[key]))
		}
		return table
	case *function:
		if data.vm == v {
			return data.fn
		}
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
		out.Data, err = v.dataFromLua(value, 0)
	}
	return err
}

func (v *vm) dataFromLua(value glua.LValue, depth int) (any, error) {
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
		return v.tableFromLua(value, depth)
	}
	return nil, fmt.Errorf("a %s cannot be given to Go", value.Type())
}

func (v *vm) tableFromLua(table *glua.LTable, depth int) (any, error) {
	if depth > codec.MaxDepth {
		return nil, codec.ErrTooDeep
	}
	list, object := []any{}, map[string]any{}
	for key, item := table.Next(glua.LNil); key != glua.LNil; key, item = table.Next(key) {
		data, err := v.dataFromLua(item, depth+1)
		if err != nil {
			return nil, err
		}
		if key == glua.LNumber(len(list)+1) {
			list = append(list, data)
		} else {
			object[key.String()] = data
		}
	}
	if len(object) == 0 {
		return list, nil
	}
	for i, data := range list {
		object[fmt.Sprint(i+1)] = data
	}
	return object, nil
}
