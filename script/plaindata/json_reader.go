package plaindata

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// jsonSpace is what JSON allows between values.
const jsonSpace = " \t\r\n"

// maxSharedKeys bounds the keys that a reader remembers, in a file where each is different.
const maxSharedKeys = 1000

func isJSONSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// endOfString returns the offset after the string whose opening quote is at start.
func endOfString(text []byte, start int) int {
	i := start + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return min(i+1, len(text))
}

// jsonReader steps through text that encoding/json has found valid, so it checks no syntax. It does what that package
// cannot: it knows each value's offset, refuses a repeated key, and rounds no integer.
type jsonReader struct {
	file     *JSONFile
	text     []byte
	offset   int
	keys     map[string]string // those met so far, so that many objects share each; may be nil
	lazyKeys []string          // see ReadJSONLazily
}

// peek moves to the next value, key or closing bracket, and returns its first character.
func (r *jsonReader) peek() byte {
	for c := r.text[r.offset]; isJSONSpace(c) || c == ',' || c == ':'; c = r.text[r.offset] {
		r.offset++
	}
	return r.text[r.offset]
}

// more reports whether the object or the list that is being read has another member. If not, it steps out of it.
func (r *jsonReader) more() bool {
	if c := r.peek(); c != ']' && c != '}' {
		return true
	}
	r.offset++
	return false
}

// literal steps over a string, a number or a word, and returns its text.
func (r *jsonReader) literal() []byte {
	start := r.offset
	if r.text[start] == '"' {
		r.offset = endOfString(r.text, start)
	} else if length := bytes.IndexAny(r.text[start:], ",]}"+jsonSpace); length >= 0 {
		r.offset += length
	} else {
		r.offset = len(r.text)
	}
	return r.text[start:r.offset]
}

// skip steps over the next value, or key.
func (r *jsonReader) skip() {
	if c := r.peek(); c != '[' && c != '{' {
		r.literal()
		return
	}
	r.offset++
	for r.more() {
		r.skip()
	}
}

// key reads the key that the reader is at.
func (r *jsonReader) key() string {
	quoted := r.literal()
	key, known := r.keys[string(quoted)]
	if known {
		return key
	}
	key = unquote(quoted)
	if r.keys != nil && len(r.keys) < maxSharedKeys {
		r.keys[string(quoted)] = key
	}
	return key
}

func unquote(quoted []byte) string {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	var text string
	_ = json.Unmarshal(quoted, &text) // it is known to be valid
	return text
}

// value reads the next value as plain data.
func (r *jsonReader) value() (any, error) {
	switch first := r.peek(); first {
	case '{':
		return r.object(nil)
	case '[':
		return r.list()
	case '"':
		return unquote(r.literal()), nil
	case 't', 'f':
		r.literal()
		return first == 't', nil
	case 'n':
		r.literal()
		return nil, nil
	}
	return r.number()
}

// object reads an object. A list under one of lazyKeys is left unread.
func (r *jsonReader) object(lazyKeys []string) (_ any, err error) {
	r.offset++
	object := map[string]any{}
	for r.more() {
		start := r.offset
		key := r.key()
		if _, twice := object[key]; twice {
			return nil, r.file.errorAt(start, fmt.Errorf("the key %q appears twice", key))
		}
		if slices.Contains(lazyKeys, key) && r.peek() == '[' {
			object[key] = LazyList{start: *r}
			r.skip()
			continue
		}
		object[key], err = r.value()
		if err != nil {
			return nil, err
		}
	}
	return object, nil
}

func (r *jsonReader) list() (any, error) {
	r.offset++
	list := []any{}
	for r.more() {
		item, err := r.value()
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	return list, nil
}

// number reads a float64, or an int64 or a uint64 for an integer that a float64 would round.
func (r *jsonReader) number() (any, error) {
	start := r.offset
	text := string(r.literal())
	if len(text) > 15 && !strings.ContainsAny(text, ".eE") {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && (n > MaxInteger || n < -MaxInteger) {
			return n, nil
		} else if u, uErr := strconv.ParseUint(text, 10, 64); err != nil && uErr == nil {
			return u, nil
		}
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, r.file.errorAt(start, errors.New("the number is out of range"))
	}
	return n, nil
}
