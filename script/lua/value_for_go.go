package lua

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// fromLua converts an argument or a result for Go. It sets Keys, and of the other fields only those that the kind uses.
func (v *vm) fromLua(value glua.LValue, out *script.Value) (err error) {
	out.Keys = nil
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
		builder := dataBuilder{vm: v}
		out.Kind = script.KindData
		out.Data, out.Keys, err = builder.value(value)
		switch data := out.Data.(type) {
		case nil: // json.null
			out.Kind = script.KindNil
		case string: // an error with a code
			*out = script.String(data)
		}
	}
	return err
}

// dataBuilder converts one value for Go.
type dataBuilder struct {
	vm   *vm
	walk vmkit.Walk[*glua.LTable] // bounds its depth and its size, and notices a table that is inside itself
}

// value copies a value into plain data. A function in it belongs to the instance that is running.
func (c *dataBuilder) value(value glua.LValue) (any, *plaindata.NumberKeys, error) {
	switch value := value.(type) {
	case glua.LNumber:
		return float64(value), nil, nil
	case glua.LString:
		return string(value), nil, nil
	case glua.LBool:
		return bool(value), nil, nil
	case *glua.LNilType:
		return nil, nil, nil
	case *glua.LFunction:
		c.vm.noteHandedLocals(value)
		return c.vm.newHandle(value, c.vm.running, nil), nil, nil
	case *glua.LTable:
		if message, isCodedError := messageOf(value); isCodedError { // as an error with no code is a string
			return message, nil, nil
		}
		return c.table(value)
	case *glua.LUserData:
		return c.userdata(value)
	}
	return nil, nil, fmt.Errorf("a %s cannot be given to Go", value.Type())
}

// table gives a list or a map, as listLength decides.
func (c *dataBuilder) table(table *glua.LTable) (any, *plaindata.NumberKeys, error) {
	if err := c.walk.Enter(table); err != nil {
		return nil, nil, err
	}
	defer c.walk.Leave()
	if length, isList := listLength(table); isList {
		return c.list(table, length)
	}
	return c.record(table)
}

func (c *dataBuilder) list(table *glua.LTable, length int) (any, *plaindata.NumberKeys, error) {
	if err := c.walk.Count(int64(length)); err != nil {
		return nil, nil, err
	}
	list := make([]any, length)
	var keys *plaindata.NumberKeys
	for i := range list {
		data, inside, err := c.value(table.RawGetInt(i + 1))
		if err != nil {
			return nil, nil, err
		}
		list[i] = data
		if inside != nil {
			keys = withInside(keys, strconv.Itoa(i), inside)
		}
	}
	return list, keys, nil
}

func (c *dataBuilder) record(table *glua.LTable) (any, *plaindata.NumberKeys, error) {
	if err := c.walk.Count(int64(len(shapeOf(table).nullKeys))); err != nil {
		return nil, nil, err
	}
	fields := map[string]any{}
	var keys *plaindata.NumberKeys
	for key, item := table.Next(glua.LNil); key != glua.LNil; key, item = table.Next(key) {
		if err := c.walk.Count(1); err != nil {
			return nil, nil, err
		}
		data, inside, err := c.value(item)
		if err != nil {
			return nil, nil, err
		}
		name, ok := keyText(key)
		if !ok {
			return nil, nil, fmt.Errorf("a table with %s for a key cannot be given to Go", describe(key))
		}
		if _, taken := fields[name]; taken {
			return nil, nil, fmt.Errorf("the table has %s for a key both as a number and as a string", name)
		}
		fields[name] = data
		if key.Type() != glua.LTString {
			keys = withOwn(keys, name)
		}
		if inside != nil {
			keys = withInside(keys, name, inside)
		}
	}
	for _, name := range nullKeys(table) {
		if _, taken := fields[name]; !taken { // by a number with that text
			fields[name] = nil
		}
	}
	if keys != nil {
		slices.Sort(keys.Own)
	}
	return fields, keys, nil
}

// userdata converts a value that Go made.
func (c *dataBuilder) userdata(userdata *glua.LUserData) (any, *plaindata.NumberKeys, error) {
	switch content := userdata.Value.(type) {
	case jsonNull:
		return nil, nil, nil
	case proxy:
		return nil, nil, fmt.Errorf("%s cannot be given to Go", describe(userdata))
	case largeInteger:
		return content.plain(), nil, nil
	case *tableView:
		return c.table(content.table)
	case *listView:
		return content.source, nil, nil
	case *mapView:
		return content.source, nil, nil
	}
	return userdata.Value, nil, nil // a script.Handle
}
