package script

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Call runs a function from Go, as a script would. name is its flat name or "Namespace.member".
// A query's result comes back as plain data. An async function runs on the caller's goroutine.
func (r *Registry) Call(name string, args ...any) (any, error) {
	return r.CallContext(context.Background(), name, args...)
}

// CallContext is [Registry.Call] with the context that the function is given, if it takes one.
func (r *Registry) CallContext(ctx context.Context, name string, args ...any) (any, error) {
	if ctx == nil {
		return nil, ErrNilContext
	}
	f, err := r.lookup(name)
	if err != nil {
		return nil, err
	}
	if len(args) > len(f.Params) && !f.IsVariadic() {
		return nil, f.TooManyArguments()
	}
	values := make([]Value, max(len(args), len(f.Params)))
	for i, arg := range args {
		values[i], err = r.ValueOf(arg)
		if err != nil {
			return nil, f.BadArgument(i, err)
		}
	}
	var result Value
	err = f.InvokeContext(ctx, values, &result)
	return result.Plain(), err
}

// CallJSON is [Registry.Call] with the arguments as a JSON array, or an object keyed by their names,
// and the result as JSON.
func (r *Registry) CallJSON(name string, args []byte) ([]byte, error) {
	f, err := r.lookup(name)
	if err != nil {
		return nil, err
	}
	list, err := f.positional(args)
	if err != nil {
		return nil, f.wrap(err)
	}
	result, err := r.Call(f.Name, list...)
	if err != nil {
		return nil, err
	}
	if err := codec.RefuseOpaque(result); err != nil {
		return nil, f.wrap(err)
	}
	out, err := json.Marshal(result)
	return out, f.failed(err)
}

// positional reads arguments from a JSON array, or from an object keyed by their names.
func (f *GoFunc) positional(args []byte) ([]any, error) {
	if len(args) == 0 {
		return nil, nil
	}
	data, err := f.group.registry.codec.ParseJSON(args)
	if err != nil || data == nil {
		return nil, err
	}
	named, ok := data.(map[string]any)
	if !ok {
		return codec.AsList(data)
	}
	list := make([]any, len(f.Params))
	names := make([]string, len(f.Params))
	for i, p := range f.Params {
		list[i] = named[p.Name]
		names[i] = p.Name
	}
	for _, key := range slices.Sorted(maps.Keys(named)) {
		if !slices.Contains(names, key) {
			return nil, fmt.Errorf("unknown argument %q%s", key, plaindata.Hint(key, names))
		}
	}
	if last := len(list) - 1; f.IsVariadic() && list[last] != nil {
		rest, err := codec.AsList(list[last])
		return append(list[:last], rest...), plaindata.At(names[last], err)
	}
	return list, nil
}

// lookup finds a function by its flat name or by "Namespace.member".
func (r *Registry) lookup(name string) (*GoFunc, error) {
	if f, ok := r.byName[name]; ok {
		return f, nil
	}
	names := slices.Collect(maps.Keys(r.byName))
	namespaces, _ := r.Namespaces()
	for _, n := range namespaces {
		for _, m := range n.Members {
			dotted := n.Name + "." + m.Name
			if dotted == name {
				return m.GoFunc, nil
			}
			names = append(names, dotted)
		}
	}
	return nil, fmt.Errorf("unknown command %q%s", name, plaindata.Hint(name, names))
}
