package wire

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
)

const (
	// MaxLayouts is how many layouts a room may have.
	MaxLayouts = 4096
	// maxFields is how many fields an entity may have, in all its parts.
	maxFields = 1024
	// maxPathBytes also bounds how deeply a field may lie.
	maxPathBytes = 256

	// A precision is within these.
	finestPrecision   = 1e-9
	coarsestPrecision = 1e9

	// maxSteps is how many steps from zero a number may be, and still travel as a count of them.
	maxSteps = 1 << 53
)

// The places of the values that every entity has, before those of its parts.
const (
	AtName   = iota // text
	AtTags          // JSON
	AtPrefab        // text
	AtParent        // an entity's ID, or 0
	AtOwner         // a seat, or 0
	AtSnaps         // counts the moves that must not be smoothed
	HeadSize
)

// Layout says what the values of some entities mean. It is never changed.
type Layout struct {
	ID    int    `json:"id"`
	Parts []Part `json:"parts"`
	// Fields has one for each of an entity's values: those of the head, and then each part's.
	Fields []Field `json:"-"`

	transformFrom, transformTo, rotationAt int // places in Fields
}

// Part is a component or a bag.
type Part struct {
	Key    string  `json:"key"`
	IsBag  bool    `json:"bag,omitempty"`
	Fields []Field `json:"fields,omitempty"`
}

// Field describes one value of a part.
type Field struct {
	// Path leads to it, with dots between the keys. It is empty for a whole bag.
	Path string    `json:"path"`
	Kind FieldKind `json:"kind"`
	// Precision, unless it is 0, is what a number is rounded to. Clients interpolate such a number.
	Precision float64 `json:"precision,omitempty"`
	// References has the keys that lead from the value to each entity in it, where "*" stands for every item.
	References [][]string `json:"references,omitempty"`
}

// FieldKind says how a [Value] holds a field.
type FieldKind string

// The kinds of field.
const (
	Number FieldKind = "number"
	Flag   FieldKind = "flag" // 0 or 1
	Text   FieldKind = "text"
	Data   FieldKind = "data" // JSON, as text
)

// NewLayout checks some parts, and lays their fields end to end.
func NewLayout(id int, parts []Part) (*Layout, error) {
	fields := []Field{
		AtName: {Kind: Text}, AtTags: {Kind: Data}, AtPrefab: {Kind: Text},
		AtParent: {Kind: Number}, AtOwner: {Kind: Number}, AtSnaps: {Kind: Number},
	}
	for _, part := range parts {
		fields = append(fields, part.Fields...)
	}
	switch {
	case id < 0 || id >= MaxLayouts:
		return nil, fmt.Errorf("a room's entities can have %d different sets of keys", MaxLayouts)
	case len(fields)+len(parts) > maxFields:
		return nil, fmt.Errorf("an entity has %d fields to send, and the limit is %d", len(fields)+len(parts), maxFields)
	}
	for _, field := range fields {
		if err := field.check(); err != nil {
			return nil, fmt.Errorf("the field %.64q: %w", field.Path, err)
		}
	}
	layout := &Layout{ID: id, Parts: parts, Fields: fields}
	layout.findTransform()
	return layout, nil
}

// EachPart gives each part, after the place of its first field among an entity's values.
func (l *Layout) EachPart() iter.Seq2[int, *Part] {
	return func(yield func(int, *Part) bool) {
		first := HeadSize
		for i := range l.Parts {
			if !yield(first, &l.Parts[i]) {
				return
			}
			first += len(l.Parts[i].Fields)
		}
	}
}

func (f *Field) check() error {
	switch {
	case !slices.Contains([]FieldKind{Number, Flag, Text, Data}, f.Kind):
		return fmt.Errorf("there is no kind %q", f.Kind)
	case len(f.Path) > maxPathBytes || len(f.References) > maxFields:
		return errors.New("its path or its list of references is too long")
	case f.Precision == 0:
		return nil
	case f.Kind != Number:
		return errors.New("only a number has a precision")
	}
	return CheckPrecision(f.Precision)
}

// CheckPrecision refuses one that is out of range.
func CheckPrecision(precision float64) error {
	if precision >= finestPrecision && precision <= coarsestPrecision {
		return nil
	}
	return fmt.Errorf("a precision is from %g to %g, not %g", finestPrecision, coarsestPrecision, precision)
}

// IsText reports whether the field's values are in [Value.Text].
func (f *Field) IsText() bool { return f.Kind == Text || f.Kind == Data }

// Round returns a finite number as clients get it.
func (f *Field) Round(number float64) float64 {
	if steps, inRange := f.nearestSteps(number); inRange && f.Precision != 0 {
		return f.fromSteps(steps)
	}
	return number
}

// stepsPerUnit is 1 for a field with no precision, whose whole numbers then travel as briefly as any.
func (f *Field) stepsPerUnit() float64 {
	if f.Precision == 0 {
		return 1
	}
	return 1 / f.Precision
}

// nearestSteps returns 0 and false for a number that is too far from zero.
func (f *Field) nearestSteps(number float64) (steps int64, inRange bool) {
	nearest := math.Round(number * f.stepsPerUnit())
	if math.Abs(nearest) <= maxSteps {
		return int64(nearest), true
	}
	return 0, false
}

// fromSteps divides, so that 7 steps of 0.01 are exactly what 0.07 is read as.
func (f *Field) fromSteps(steps int64) float64 { return float64(steps) / f.stepsPerUnit() }
