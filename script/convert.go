package script

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// decoder reads one argument, and names it in an error. It is chosen at registration, so that a call with scalars does not reflect.
type decoder[T any] = func(*Value) (T, error)

// takeNumber reads the commonest argument, a float64, and is small enough to need no call.
func takeNumber[T any](into *T, v *Value) bool {
	n, ok := any(into).(*float64)
	ok = ok && v.Kind == KindNumber && v.Number-v.Number == 0 // which is false for NaN and the infinities
	if ok {
		*n = v.Number
	}
	return ok
}

// decoderFor returns the quickest decoder that is right for parameter i of a Go function.
// The compiler copies it for each T, so all that can be is left to parameter.
func decoderFor[T any](f *GoFunc, i int) decoder[T] {
	id, isID := any(*new(T)).(idType[T])
	p := newParameter(f, i, reflect.TypeFor[T](), isID)
	if quick, ok := p.quickDecoder().(decoder[T]); ok {
		return quick
	}
	return func(v *Value) (out T, err error) {
		if n := uint64(v.Number); p.isID && v.Kind == KindNumber && n <= plaindata.MaxInteger && float64(n) == v.Number {
			return id.FromID(n), nil
		}
		decoded, err := p.decode(v)
		if pointer, ok := decoded.(*T); ok {
			return *pointer, err
		}
		out, _ = decoded.(T)
		return out, err
	}
}

// parameter is what is known of a Go function's parameter when that is registered.
type parameter struct {
	function    *GoFunc
	index       int // in its Params
	goType      reflect.Type
	conversions *codec.Codec
	optional    bool

	isContext bool
	// At most one of these is true, and none if a hook converts every value.
	isHandle, isID bool
	filled         reflect.Type // the pointer that a [StructArgument] gives, if it can be one
}

// newParameter describes parameter i of a Go function, and lets backends fill it as a [StructArgument] if it can be.
func newParameter(f *GoFunc, i int, goType reflect.Type, hasFromID bool) *parameter {
	p := &parameter{function: f, index: f.paramAt(i), goType: goType, conversions: f.group.registry.codec, isContext: i == f.contextAt}
	if p.isContext || goType == reflect.TypeFor[Value]() {
		return p
	}
	p.optional = p.index < len(f.Params) && f.Params[p.index].Optional // a faulty signature leaves no Params
	if p.conversions.Hook != nil {
		return p
	}
	if goType.Kind() == reflect.Pointer {
		p.isHandle = true
	} else if plan := p.conversions.PlanToFill(goType); plan != nil {
		f.fillStructAt(p.index, plan)
		p.filled = reflect.PointerTo(goType)
	} else {
		p.isID = hasFromID
	}
	return p
}

// quickDecoder returns a decoder[T] for the types that need no reflection in the common case, or else nil.
func (p *parameter) quickDecoder() any {
	switch p.goType {
	case reflect.TypeFor[Value]():
		return takeValue
	case reflect.TypeFor[[]Value]():
		return p.takeValues
	}
	if p.conversions.Hook != nil {
		return nil
	}
	switch p.goType {
	case reflect.TypeFor[int]():
		return p.decodeInt
	case reflect.TypeFor[string]():
		return p.decodeString
	case reflect.TypeFor[bool]():
		return p.decodeBool
	case reflect.TypeFor[any]():
		return func(v *Value) (any, error) { return v.Plain(), nil }
	}
	return nil
}

func (p *parameter) decodeInt(v *Value) (int, error) {
	if n := int32(v.Number); v.Kind == KindNumber && float64(n) == v.Number {
		return int(n), nil
	}
	return decodeScalar[int](p, v)
}

func (p *parameter) decodeString(v *Value) (string, error) {
	if v.Kind == KindString {
		return v.Text, nil
	}
	return decodeScalar[string](p, v)
}

func (p *parameter) decodeBool(v *Value) (bool, error) {
	if v.Kind == KindBool {
		return v.Number != 0, nil
	}
	return decodeScalar[bool](p, v)
}

// decodeScalar is the slow way for a scalar, which takes anything odd.
func decodeScalar[T int | string | bool](p *parameter, v *Value) (out T, err error) {
	decoded, err := p.decode(v)
	if pointer, ok := decoded.(*T); ok {
		out = *pointer
	}
	return out, err
}

// decode returns the argument or a pointer to it, or nil for its zero value.
func (p *parameter) decode(v *Value) (any, error) {
	if p.isContext || v.Kind == KindData && p.filled != nil && reflect.TypeOf(v.Data) == p.filled {
		return v.Data, nil
	}
	if handle, ok := v.Data.(Handle); ok && p.isHandle && v.Kind == KindData && reflect.TypeOf(handle.pointer) == p.goType {
		return handle.pointer, nil
	}
	pointer, err := p.reflectOn(v)
	if err == nil {
		return pointer, nil
	}
	if p.isID {
		err = plaindata.Mismatch("the "+strings.ToLower(p.goType.Name())+"'s id", v.Plain())
	}
	return nil, p.function.BadArgument(p.index, err)
}

// reflectOn is right for any type. It returns a pointer to the argument, or nil for its zero value.
func (p *parameter) reflectOn(v *Value) (any, error) {
	if v.Kind == KindNil && p.optional {
		return nil, nil
	}
	if v.Kind == KindNil && p.goType == reflect.TypeFor[Func]() {
		return nil, plaindata.Mismatch("a function", nil)
	}
	if object, isObject := p.conversions.Objects[p.goType]; isObject && v.Kind == KindNil {
		return nil, plaindata.Mismatch(object.Description, nil)
	}
	pointer := reflect.New(p.goType)
	err := p.conversions.DecodeNew(v.Plain(), pointer.Elem())
	return pointer.Interface(), err
}

// takeValue copies an argument without what earlier calls have left in the fields that its kind does not use.
func takeValue(v *Value) (Value, error) {
	value := valueOfPlain(v.Plain())
	if v.Kind == KindData {
		value.Keys = v.Keys
	}
	return value, nil
}

// takeValues is takeValue for each item of a list, such as a variadic function's last arguments.
func (p *parameter) takeValues(v *Value) ([]Value, error) {
	if v.Kind == KindNil {
		return nil, nil
	}
	list, err := codec.AsList(v.Plain())
	if err != nil {
		return nil, p.function.BadArgument(p.index, err)
	}
	values := make([]Value, len(list))
	for i, item := range list {
		values[i] = valueOfPlain(item)
		values[i].Keys = v.Keys.At(strconv.Itoa(i))
	}
	return values, nil
}

// idType is a named integer, such as an entity, that says how to make one without reflection.
type idType[T any] interface{ FromID(uint64) T }
