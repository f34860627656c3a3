package realm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/internal/datatable"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// errAlreadyReported stands for an error that only follows from another. The loader leaves it out of its list.
var errAlreadyReported = errors.New("it refers to something at fault")

// origin is where in the tables something was written.
type origin struct {
	row  *datatable.Row
	path []string
}

// at returns the origin of a field within this one.
func (o origin) at(path ...string) origin {
	return origin{row: o.row, path: slices.Concat(o.path, path)}
}

// element returns the origin of the i'th element of a field that is a list.
func (o origin) element(field string, i int) origin { return o.at(field, strconv.Itoa(i)) }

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

// loader builds a world. It carries on after an error, so that one run reports them all.
type loader struct {
	*World
	tiles map[rune]*tile // nil if the table could not be read
	errs  []error
}

// check records err, if there is one, as an error at o. It reports whether err is nil.
func (l *loader) check(o origin, err error) bool {
	if err != nil && !errors.Is(err, errAlreadyReported) {
		l.errs = append(l.errs, o.locate(err))
	}
	return err == nil
}

// errorf records a new error at o.
func (l *loader) errorf(o origin, format string, args ...any) {
	l.check(o, fmt.Errorf(format, args...))
}

// checkRange records an error if the number in one of o's fields is out of range.
func (l *loader) checkRange(o origin, field string, n, least, most int) {
	if n < least || n > most {
		l.errorf(o.at(field), "want a number from %d to %d, got %d", least, most, n)
	}
}

// decode fills a struct from the object at o a field at a time, so that one error does not hide the next.
func decode[T any](l *loader, o origin, data map[string]any, target *T, required ...string) {
	for _, key := range o.row.Keys(o.path...) {
		isRowID := key == "id" && len(o.path) == 0 // which the table has read already
		if !isRowID {
			l.check(o, script.Decode(map[string]any{key: data[key]}, target))
		}
	}
	for _, key := range required {
		if list, isList := data[key].([]any); data[key] == nil || isList && len(list) == 0 {
			l.errorf(o.at(key), "this field is required, and may not be empty")
		}
	}
}

// reservedInIDs are the characters that separate the parts of doors, conditions, effects and fighters' ids.
const reservedInIDs = ",;:|>?#"

// checkID checks that other rows will be able to refer to this one.
func (l *loader) checkID(o origin) {
	if id := o.row.ID; strings.ContainsAny(id, reservedInIDs) || strings.TrimSpace(id) != id {
		l.errorf(o.at("id"), "an id may not hold any of %s, or start or end with a space", reservedInIDs)
	}
}
