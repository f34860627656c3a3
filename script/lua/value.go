package lua

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	glua "github.com/yuin/gopher-lua"
)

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
		c := luaBuilder{vm: v}
		return c.value(value.Plain(), value.Keys)
	}
}

func sortedKeys(data map[string]any) []string { return slices.Sorted(maps.Keys(data)) }

// secondsOf returns a time as Lua has it: in seconds since 1970.
func secondsOf(t time.Time) float64 {
	return float64(t.Unix()) + float64(t.Nanosecond())/float64(time.Second)
}

// dataToLua converts plain data whose keys are all text.
func (v *vm) dataToLua(data any) glua.LValue {
	c := luaBuilder{vm: v}
	return c.value(data, nil)
}

// luaBuilder converts one value from Go.
type luaBuilder struct {
	vm    *vm
	holes int // the empty positions that its number keys have cost so far
}

// value converts plain data. A list or a map is copied into a new table.
func (c *luaBuilder) value(data any, keys *plaindata.NumberKeys) glua.LValue {
	v := c.vm
	switch data := data.(type) {
	case bool:
		return glua.LBool(data)
	case float64:
		return glua.LNumber(data)
	case string:
		return glua.LString(data)
	case *glua.LTable: // from recordMaker
		return data
	case []any:
		return c.list(data, keys)
	case map[string]any:
		return c.record(data, keys)
	case []byte:
		return glua.LString(data)
	case int64:
		return v.integerToLua(largeIntegerOf(data))
	case uint64:
		return v.integerToLua(largeInteger{magnitude: data})
	case time.Time:
		return glua.LNumber(secondsOf(data))
	case script.Handle:
		return v.objectToLua(data)
	case script.ListView:
		return v.newView(&listView{vm: v, source: data})
	case script.MapView:
		return v.newView(&mapView{vm: v, source: data})
	case stateOf:
		return data.table()
	case script.Func:
		if own, ok := data.(*function); ok && own.vm == v && own.boundArg == nil {
			return own.fn
		}
		return v.root.NewFunction(v.bindScriptFunc(data))
	}
	return glua.LNil
}

func (c *luaBuilder) list(items []any, keys *plaindata.NumberKeys) *glua.LTable {
	table := c.vm.root.CreateTable(len(items), 0)
	for i, item := range items {
		var inside *plaindata.NumberKeys
		if keys != nil {
			inside = keys.At(strconv.Itoa(i))
		}
		table.RawSetInt(i+1, c.value(item, inside))
	}
	markList(table, len(items))
	return table
}

func (c *luaBuilder) record(fields map[string]any, keys *plaindata.NumberKeys) *glua.LTable {
	table := c.vm.root.CreateTable(0, len(fields))
	names := sortedKeys(fields) // pairs follows this order
	numbers := c.numberKeys(names, keys)
	var nulls []string
	for _, name := range names {
		item := c.value(fields[name], keys.At(name))
		if item == glua.LNil {
			nulls = append(nulls, name)
			continue
		}
		if key, isNumber := numbers[name]; isNumber {
			table.RawSet(key, item)
		} else {
			table.RawSetString(name, item)
		}
	}
	if len(numbers) == 0 { // otherwise a script made it, and it may have been a list with a hole
		markObject(table, nulls)
	}
	return table
}
