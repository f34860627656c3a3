package plaindata

import "fmt"

// MaxDepth is how deeply data may nest.
const MaxDepth = 200

// MaxInteger is the largest integer that a script's number holds exactly, along with all below it.
const MaxInteger = 1 << 53

// ErrTooDeep is the error for data that contains itself, or nests past [MaxDepth].
var ErrTooDeep = fmt.Errorf("the value contains itself, or nests more than %d deep", MaxDepth)

// Marshaler is a type that chooses its own plain form.
type Marshaler interface{ MarshalData() (any, error) }

// Unmarshaler is a type that reads its own plain form, over its present value.
type Unmarshaler interface{ UnmarshalData(data any) error }

// Enum is a string type with a fixed set of values. The empty string is always allowed.
type Enum interface{ Enum() []string }

// Opaque is a handle, such as a script's function, that travels inside plain data without being copied.
type Opaque interface{ Opaque() }
