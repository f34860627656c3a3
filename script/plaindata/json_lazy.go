package plaindata

import (
	"io/fs"
	"iter"
)

// ReadJSONLazily is [ReadJSON] for a large tree of objects, which as plain data would take twenty times the memory of its file.
// A list under one of lazyKeys is a [LazyList] in the file's Data. That holds for the outermost object, and for each object
// that is an item of such a list.
func ReadJSONLazily(fsys fs.FS, name string, lazyKeys ...string) (*JSONFile, error) {
	data, err := ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	return parseJSON(name, data, lazyKeys)
}

// LazyList is a list in a file whose items become plain data one at a time. The lists of one file belong to one goroutine.
type LazyList struct {
	start jsonReader // at the opening bracket
}

// Items reads the items in order. An error has the file and the line, and is the last thing that is given.
func (l LazyList) Items() iter.Seq2[any, error] {
	return func(yield func(any, error) bool) {
		reader := l.start
		reader.offset++
		for reader.more() {
			item, err := reader.valueWithLazyLists()
			if !yield(item, err) || err != nil {
				return
			}
		}
	}
}

func (r *jsonReader) valueWithLazyLists() (any, error) {
	if r.peek() == '{' {
		return r.object(r.lazyKeys)
	}
	return r.value()
}
