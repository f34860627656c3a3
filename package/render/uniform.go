package render

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Uniform is the value of one of a shader's variables, as a list of numbers. Files and scripts may also write a number, true or
// false, a vector, a colour, or a list of those. A colour is four numbers, not premultiplied, and will do for a vec3.
type Uniform []float64

// ColorUniform returns a colour as a uniform.
func ColorUniform(c pack.Color) Uniform {
	return Uniform{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
}

// MarshalData gives scripts a single number as a number, so that it can be tweened.
func (u Uniform) MarshalData() (any, error) {
	if len(u) == 1 {
		return u[0], nil
	}
	list := make([]any, len(u))
	for i, number := range u {
		list[i] = number
	}
	return list, nil
}

// UnmarshalData reads any of a uniform's written forms.
func (u *Uniform) UnmarshalData(data any) error {
	numbers, err := appendUniform(nil, data, 0)
	if err == nil {
		*u = numbers
	}
	return err
}

func appendUniform(u Uniform, data any, depth int) (_ Uniform, err error) {
	const maxDepth = 2 // a list of vectors that are written as lists
	switch form := data.(type) {
	case bool:
		if form {
			return append(u, 1), nil
		}
		return append(u, 0), nil
	case string:
		var color pack.Color
		err = color.UnmarshalData(form)
		return append(u, ColorUniform(color)...), err
	case map[string]any:
		var vector pack.Vec
		err = vector.UnmarshalData(form)
		return append(u, vector.X, vector.Y), err
	case []any:
		if depth == maxDepth {
			break
		}
		for i := 0; i < len(form) && err == nil; i++ {
			u, err = appendUniform(u, form[i], depth+1)
		}
		return u, err
	default:
		var number float64
		if script.Decode(data, &number) == nil {
			return append(u, number), nil
		}
	}
	return nil, plaindata.Mismatch("a number, true or false, a vector, a colour or a list of those", data)
}
