package script

import "reflect"

// encoder turns a query's result into a Value. records is what the backend left in the result's Data.
type encoder[T any] = func(result T, records any) (Value, error)

// encoderFor returns the quickest encoder that is right for a query's result. The compiler copies it for each T, so it does little.
func encoderFor[T any](f *GoFunc) encoder[T] {
	r := f.group.registry
	if quick, ok := r.quickEncoder(f.Result).(encoder[T]); ok {
		return quick
	}
	encode := r.reflectingEncoder(f.Result)
	return func(result T, records any) (Value, error) { return encode(result, records) }
}

// quickEncoder returns an encoder[T] for the types that need no reflection, or else nil.
func (r *Registry) quickEncoder(goType reflect.Type) any {
	switch goType {
	case reflect.TypeFor[float64]():
		return func(n float64, _ any) (Value, error) { return Number(n), nil }
	case reflect.TypeFor[string]():
		return func(s string, _ any) (Value, error) { return String(s), nil }
	case reflect.TypeFor[bool]():
		return func(b bool, _ any) (Value, error) { return Bool(b), nil }
	case reflect.TypeFor[Value]():
		return func(v Value, _ any) (Value, error) { return v, nil }
	case reflect.TypeFor[int]():
		return func(n int, _ any) (Value, error) {
			if int(int32(n)) == n {
				return Number(float64(n)), nil
			}
			return r.ValueOf(n)
		}
	}
	return nil
}

// reflectingEncoder returns an encoder that is right for any type.
func (r *Registry) reflectingEncoder(goType reflect.Type) encoder[any] {
	none := reflect.Zero(goType).Interface()
	return func(result, records any) (Value, error) {
		// The object is looked for at each call, since it may be registered after the function.
		if object, isObject := r.codec.Objects[goType]; isObject && result != none {
			return Value{Kind: KindData, Data: object.Wrap(result)}, nil
		}
		maker, _ := records.(RecordMaker)
		return r.valueWithRecords(result, maker)
	}
}
