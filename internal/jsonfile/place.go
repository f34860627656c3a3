package jsonfile

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/tailscale/hujson"
)

// Decode fills *target strictly from the whole document.
func (f *File) Decode(target any) error {
	if err := codec.Decode(f.Data, target); err != nil {
		return f.Locate(err)
	}
	return nil
}

// Locate starts an error with the file, line and column of the value at path. If err comes from codec,
// its own place is taken to lie under that path.
func (f *File) Locate(err error, path ...string) error {
	_, offset := f.find(slices.Concat(path, codec.Place(err)))
	return f.errorAt(offset, err)
}

// Keys returns the keys of the object at path in the file's order, or nil if it is no object.
func (f *File) Keys(path ...string) []string {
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
func (f *File) find(path []string) (*hujson.Value, int) {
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

func (f *File) errorAt(offset int, err error) error {
	before := f.text[:offset]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("%s:%d:%d: %w", f.Name, line, column, err)
}
