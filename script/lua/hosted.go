package lua

import (
	"errors"
	"fmt"

	glua "github.com/yuin/gopher-lua"

	"github.com/jengine-go/jengine/script"
)

var _ script.HostedInstance = (*instance)(nil)

var errStateIsNoTable = errors.New("the variable state is not a table")

func (in *instance) SetArgs(args script.Value) { in.env.RawSetString("args", in.vm.toLua(&args)) }

func (in *instance) RunAsModule() (result script.Value, err error) {
	err = (&function{vm: in.vm, fn: in.topLevel(), owner: in}).Invoke(nil, &result)
	return result, err
}

// stateOf stands for an instance's state table in an argument.
type stateOf struct{ instance *instance }

func (stateOf) Opaque() {}

func (s stateOf) table() glua.LValue { return s.instance.env.RawGetString("state") }

func (in *instance) State() script.Value {
	return script.Value{Kind: script.KindData, Data: stateOf{in}}
}

func (in *instance) stateTable() (*glua.LTable, error) {
	table, isTable := stateOf{in}.table().(*glua.LTable)
	if !isTable {
		return nil, errStateIsNoTable
	}
	return table, nil
}

// follow returns what some keys lead to from the state table, or nil if one of them is missing.
func (in *instance) follow(path []string) (glua.LValue, error) {
	part := stateOf{in}.table()
	for _, key := range path {
		if part == glua.LNil {
			break
		}
		table, isTable := part.(*glua.LTable)
		if !isTable {
			return nil, fmt.Errorf("there is no field %q in a %s", key, part.Type())
		}
		part = table.RawGetString(key)
	}
	return part, nil
}

func (in *instance) ReadState(path ...string) (value script.Value, err error) {
	part, err := in.follow(path)
	if err != nil {
		return value, err
	}
	err = in.vm.fromLua(part, &value)
	return value, err
}

func (in *instance) WriteState(path []string, value script.Value) error {
	last := len(path) - 1
	holder, err := in.follow(path[:last])
	if err != nil {
		return err
	}
	table, isTable := holder.(*glua.LTable)
	if !isTable {
		return fmt.Errorf("there is no field %q in a %s", path[last], holder.Type())
	}
	table.RawSetString(path[last], in.vm.toLua(&value))
	return nil
}

func (in *instance) TakeState(from script.Instance) error {
	other, isOurs := from.(*instance)
	if !isOurs || other.vm != in.vm {
		return errors.New("the instance is of another VM")
	}
	table, err := in.stateTable()
	if err != nil {
		return err
	}
	taken, err := other.stateTable()
	if err != nil {
		return err
	}
	for key := range fieldMap(table) {
		table.RawSet(key, glua.LNil)
	}
	for key, value := taken.Next(glua.LNil); key != glua.LNil; key, value = taken.Next(key) {
		table.RawSet(key, value)
	}
	return nil
}
