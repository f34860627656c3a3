package plaindata

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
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
	start, _ := f.find(path)
	if start < 0 {
		return nil
	}
	return slices.Clone(f.indexAt(start).keys)
}

// find returns the offset of the value at path, or -1, and the place to show for the deepest part of the path that exists.
func (f *JSONFile) find(path []string) (start, shown int) {
	start = len(f.text) - len(bytes.TrimLeft(f.text, jsonSpace))
	shown = start
	for _, key := range path {
		member, found := f.indexAt(start).find(key)
		if !found {
			return -1, shown
		}
		start, shown = member.value, member.start
	}
	return start, shown
}

// memberIndex says where the members of one object or list are. That of any other value is empty.
type memberIndex struct {
	members   []member
	keys      []string       // an object's
	positions map[string]int // in members, by an object's keys; nil for a list
}

// member is the offsets of a member's key, or else its value, and of its value.
type member struct{ start, value int }

func (index *memberIndex) find(key string) (member, bool) {
	i, found := index.positions[key]
	if index.positions == nil {
		var err error
		i, err = strconv.Atoi(key)
		found = err == nil && i >= 0 && i < len(index.members)
	}
	if !found {
		return member{}, false
	}
	return index.members[i], true
}

// indexAt returns the index of the value at an offset. It is made once, so that finding many places takes linear time.
func (f *JSONFile) indexAt(start int) *memberIndex {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.indexes == nil {
		f.indexes = map[int]*memberIndex{}
	}
	if f.indexes[start] == nil {
		f.indexes[start] = newMemberIndex(f.text, start)
	}
	return f.indexes[start]
}

func newMemberIndex(text []byte, start int) *memberIndex {
	index := &memberIndex{}
	isObject := text[start] == '{'
	if isObject {
		index.positions = map[string]int{}
	} else if text[start] != '[' {
		return index
	}
	reader := jsonReader{text: text, offset: start + 1}
	for reader.more() {
		memberStart := reader.offset
		if isObject {
			key := reader.key()
			index.positions[key] = len(index.keys)
			index.keys = append(index.keys, key)
			reader.peek()
		}
		index.members = append(index.members, member{start: memberStart, value: reader.offset})
		reader.skip()
	}
	return index
}

func (f *JSONFile) errorAt(offset int, err error) error {
	before := f.source[:offset]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("%s:%d:%d: %w", f.Name, line, column, err)
}
