package script

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// noContext is the contextAt of a function that takes none.
const noContext = -1

// GoFunc is a registered command or query: a Go function that scripts call, where a [Func] is the reverse.
// Its fields are for reading.
type GoFunc struct {
	Name    string // the flat name, as in "shop_discount"; for a method or a property, its name on the object
	Package string
	Doc     string
	Params  []Param
	Result  reflect.Type // nil for a command

	group        *Group
	declaredName string // what Name was before it gave way, if it has
	async        bool
	structPlans  []*codec.Plan // by Params; nil, or past its end, for one that is no [StructArgument]

	// run takes one value for each of the Go function's parameters. They differ from Params only by a context.
	run             func(args []Value, result *Value) error
	contextAt       int  // the context's place among them
	adaptsArguments bool // it takes a context or is variadic, so a script's arguments cannot go to run as they are
}

// Param is one named argument.
type Param struct {
	Name     string
	Type     reflect.Type
	Optional bool
	Variadic bool // it takes all the arguments that remain, and Type is a slice of their type
}

// Invoke is [GoFunc.InvokeContext] with the background context.
func (f *GoFunc) Invoke(args []Value, result *Value) error {
	return f.InvokeContext(context.Background(), args, result)
}

// InvokeContext runs the function on this goroutine, even an async one, and turns a panic into an error. Backends call it
// with one value for each parameter, nil for those that the script left out; a variadic function takes any number more.
// A query sets *result as it returns. Neither is kept. [RecordMaker] and [StructArgument] make structs cheaper.
func (f *GoFunc) InvokeContext(ctx context.Context, args []Value, result *Value) (err error) {
	returned := false
	defer func() {
		if !returned {
			err = f.panicked(recover())
		}
	}()
	if f.adaptsArguments {
		args = f.adaptArguments(ctx, args)
	}
	err = f.run(args, result)
	returned = true
	return err
}

// adaptArguments gathers a variadic function's last arguments into a list, and puts the context in its place.
func (f *GoFunc) adaptArguments(ctx context.Context, args []Value) []Value {
	adapted := make([]Value, len(f.Params), len(f.Params)+1)
	copy(adapted, args)
	if f.IsVariadic() {
		last := len(f.Params) - 1
		adapted[last] = listOf(args[last:])
	}
	if f.contextAt != noContext {
		adapted = slices.Insert(adapted, f.contextAt, Value{Kind: KindData, Data: ctx})
	}
	return adapted
}

// listOf makes a list of arguments. Nil ones at the end count as left out.
func listOf(args []Value) Value {
	for len(args) > 0 && args[len(args)-1].Kind == KindNil {
		args = args[:len(args)-1]
	}
	list := make([]any, len(args))
	var keys *plaindata.NumberKeys
	for i, arg := range args {
		list[i] = arg.Plain()
		if arg.Kind != KindData || arg.Keys == nil {
			continue
		}
		if keys == nil {
			keys = &plaindata.NumberKeys{Inside: map[string]*plaindata.NumberKeys{}}
		}
		keys.Inside[strconv.Itoa(i)] = arg.Keys
	}
	return Value{Kind: KindData, Data: list, Keys: keys}
}

// paramAt returns the place in Params of the Go function's parameter i.
func (f *GoFunc) paramAt(i int) int {
	if f.contextAt != noContext && i > f.contextAt {
		return i - 1
	}
	return i
}

// IsAsync reports whether the function is meant to run on a goroutine of its own. vmkit.Calls starts it there.
func (f *GoFunc) IsAsync() bool { return f.async }

// IsVariadic reports whether the last parameter takes any number of arguments.
func (f *GoFunc) IsVariadic() bool { return len(f.Params) > 0 && f.Params[len(f.Params)-1].Variadic }

// GivesWay reports whether the function was registered through [Group.GivingWay]. A backend may then let a script take
// its flat name.
func (f *GoFunc) GivesWay() bool { return f.group.givesWay }

// BadArgument returns the error for argument i, counted from 0. Backends use it for a value that they cannot convert.
func (f *GoFunc) BadArgument(i int, err error) error {
	param := f.Params[min(i, len(f.Params)-1)] // any further ones are the variadic parameter's
	return fmt.Errorf("%s: argument %q: %w", f, param.Name, err)
}

// TooManyArguments returns the error for a call with more arguments than there are parameters.
func (f *GoFunc) TooManyArguments() error {
	count := len(f.Params)
	if f.group.class != nil { // the receiver is no argument
		count--
	}
	return fmt.Errorf("%s: too many arguments: it takes %d", f, count)
}

// String returns the name that scripts usually call it by, as in "Shop.discount".
func (f *GoFunc) String() string {
	if class := f.group.class; class != nil {
		return class.Name + "." + f.Name
	}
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
