package plaindata

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// Locate starts an error with the file, line and column of the value at path. The error's own path, from
// [At] or from decoding, goes on from there. Only that is printed: path just helps to find the line.
// Each error of an [errors.Join] gets its own place. If err is nil, so is the result.
func (f *JSONFile) Locate(err error, path ...string) error {
	if err == nil {
		return nil
	}
	if parts := joinedErrors(err); parts != nil {
		located := make([]error, len(parts))
		for i, part := range parts {
			located[i] = f.Locate(part, path...)
		}
		return errors.Join(located...)
	}
	_, offset := f.find(slices.Concat(path, PathOf(err)))
	return f.errorAt(offset, err)
}

// joinedErrors returns the parts of an error that has several and no text of its own, or nil.
func joinedErrors(err error) []error {
	several, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return nil
	}
	if joined := errors.Join(several.Unwrap()...); joined == nil || joined.Error() != err.Error() {
		return nil
	}
	return several.Unwrap()
}

// Keys returns the keys of the object at path in the file's order, or nil if it is no object.
func (f *JSONFile) Keys(path ...string) []string {
	v, _ := f.find(path)
	if v == nil {
		return nil
	}
	var keys []string
	if object, ok := v.Value.(*hujson.Object); ok {
		for i := range object.Members {
			keys = append(keys, keyOf(&object.Members[i]))
		}
	}
	return keys
}

// find returns the value at path, or nil, and the offset of the deepest part of the path that exists.
func (f *JSONFile) find(path []string) (*hujson.Value, int) {
	v, offset := &f.root, f.root.StartOffset
	for _, key := range path {
		switch node := v.Value.(type) {
		case *hujson.Array:
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= len(node.Elements) {
				return nil, offset
			}
			v = &node.Elements[i]
			offset = v.StartOffset
		case *hujson.Object:
			i := slices.IndexFunc(node.Members, func(m hujson.ObjectMember) bool { return keyOf(&m) == key })
			if i < 0 {
				return nil, offset
			}
			v, offset = &node.Members[i].Value, node.Members[i].Name.StartOffset
		default:
			return nil, offset
		}
	}
	return v, offset
}

func (f *JSONFile) errorAt(offset int, err error) error {
	before := f.text[:offset]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("%s:%d:%d: %w", f.Name, line, column, err)
}
