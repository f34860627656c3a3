package realm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/datatable"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// errAlreadyReported stands for a fault that only follows from another.
var errAlreadyReported = errors.New("it refers to something at fault")

// origin is where in the tables something was written.
type origin struct {
	row  *datatable.Row
	path []string
}

func (o origin) at(path ...string) origin { return origin{o.row, slices.Concat(o.path, path)} }

func (o origin) item(field string, i int) origin { return o.at(field, strconv.Itoa(i)) }

// locate starts an error with the file, line, column, row and field.
func (o origin) locate(err error) error {
	for _, key := range slices.Backward(o.path) {
		err = plaindata.At(key, err)
	}
	if o.row == nil {
		return err
	}
	return o.row.Locate(err)
}

// loader gathers every fault while it builds a world.
type loader struct {
	*World
	tiles  map[rune]*tile // nil if the table could not be read
	faults []error
}

// ok records err, if there is one.
func (l *loader) ok(o origin, err error) bool {
	if err != nil && !errors.Is(err, errAlreadyReported) {
		l.faults = append(l.faults, o.locate(err))
	}
	return err == nil
}

func (l *loader) fault(o origin, format string, args ...any) { l.ok(o, fmt.Errorf(format, args...)) }

func (l *loader) within(o origin, field string, n, least, most int) {
	if n < least || n > most {
		l.fault(o.at(field), "want a number from %d to %d, got %d", least, most, n)
	}
}

// decode fills a struct from the object at o a field at a time, so that one fault does not hide the next.
func decode[T any](l *loader, o origin, data map[string]any, target *T, required ...string) {
	for _, key := range o.row.Keys(o.path...) {
		if key != "id" || len(o.path) > 0 {
			l.ok(o, script.Decode(map[string]any{key: data[key]}, target))
		}
	}
	for _, key := range required {
		if list, isList := data[key].([]any); data[key] == nil || isList && len(list) == 0 {
			l.fault(o.at(key), "this field is required, and may not be empty")
		}
	}
}

// phrases is a list of conditions or effects as written: an array, or one string split at semicolons.
type phrases []string

func splitPhrases(text string) (list phrases) {
	for part := range strings.SplitSeq(text, ";") {
		if part = strings.TrimSpace(part); part != "" {
			list = append(list, part)
		}
	}
	return list
}

func (p *phrases) UnmarshalData(data any) error {
	if text, ok := data.(string); ok {
		*p = splitPhrases(text)
		return nil
	}
	if _, err := codec.AsList(data); err != nil && data != nil {
		return plaindata.Mismatch(`a list, or a string split at ";"`, data)
	}
	return script.Decode(data, (*[]string)(p))
}

func (l *loader) conditions(o origin, list phrases) (parsed []condition) {
	for i, text := range list {
		if c, err := l.parseCondition(text); l.ok(o.at(strconv.Itoa(i)), err) {
			parsed = append(parsed, c)
		}
	}
	return parsed
}

func (l *loader) effects(o origin, list phrases) (parsed []effect) {
	for i, text := range list {
		if e, err := l.parseEffect(text); l.ok(o.at(strconv.Itoa(i)), err) {
			parsed = append(parsed, e)
		}
	}
	l.ok(o, checkOneBattle(parsed))
	return parsed
}
