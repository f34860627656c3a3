package script

import (
	"fmt"
	"reflect"
)

// GoFunc is a registered command or query: a Go function that scripts call, where a [Func] is the reverse.
// Its fields are for reading.
type GoFunc struct {
	Name    string // the flat name, as in "shop_discount"
	Package string
	Doc     string
	Params  []Param
	Result  reflect.Type // nil for a command

	group        *Group
	declaredName string // what Name was before it gave way, if it has
	run          func(args []Value, result *Value) error
}

// Param is one named argument.
type Param struct {
	Name     string
	Type     reflect.Type
	Optional bool
}

// Invoke runs the function, and turns a panic into an error. Backends call it with exactly one value for
// each parameter, nil for those that the script left out. A query sets *result as it returns. Neither is kept.
func (f *GoFunc) Invoke(args []Value, result *Value) (err error) {
	returned := false
	defer func() {
		if !returned {
			err = f.panicked(recover())
		}
	}()
	err = f.run(args, result)
	returned = true
	return err
}

// GivesWay reports whether the function was registered through [Group.GivingWay]. A backend may then let a script take
// its flat name.
func (f *GoFunc) GivesWay() bool { return f.group.givesWay }

// BadArgument returns the error for argument i, counted from 0. Backends use it for a value that they cannot convert.
func (f *GoFunc) BadArgument(i int, err error) error {
	return fmt.Errorf("%s: argument %q: %w", f, f.Params[i].Name, err)
}

// TooManyArguments returns the error for a call with more arguments than there are parameters.
func (f *GoFunc) TooManyArguments() error {
	return fmt.Errorf("%s: too many arguments: it takes %d", f, len(f.Params))
}

// String returns the name that scripts usually call it by, as in "Shop.discount".
func (f *GoFunc) String() string {
	if f.group.checkNamespace() != nil {
		return f.Name
	}
	return f.group.namespace + "." + f.group.memberName(f)
}

// failed is wrap for an error that may be nil.
func (f *GoFunc) failed(err error) error {
	if err == nil {
		return nil
	}
	return f.wrap(err)
}

// wrap starts an error with the function's name.
func (f *GoFunc) wrap(err error) error { return fmt.Errorf("%s: %w", f, err) }

func (f *GoFunc) panicked(value any) error {
	if err, ok := value.(error); ok {
		return fmt.Errorf("%s: panic in package %s: %w", f, f.Package, err)
	}
	return fmt.Errorf("%s: panic in package %s: %v", f, f.Package, value)
}
