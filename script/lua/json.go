package lua

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// maxIndent is the most spaces that json.encode indents a level by, as in JavaScript.
const maxIndent = 10

var errNotUTF8 = errors.New("the text is not UTF-8")

func (v *vm) openJSON(library *glua.LTable) {
	v.define(library, functions{"encode": v.jsonEncode, "decode": v.jsonDecode})
}

// jsonEncode is json.encode(value, indent?). Keys are sorted, and an empty table is a list.
func (v *vm) jsonEncode(l *glua.LState) int {
	value := l.CheckAny(1)
	indent := min(max(optInt(l, 2, 0), 0), maxIndent)
	text, err := v.encodeJSON(value, indent)
	if err != nil {
		v.raise(l, fmt.Errorf("json.encode: %w", err))
	}
	v.countWork(l, len(text))
	return push(l, glua.LString(text))
}

// encodeJSON writes a value as JSON that is no longer than the limit on strings.
func (v *vm) encodeJSON(value glua.LValue, indent int) (string, error) {
	data, err := v.dataFromLua(value, &tableWalk{})
	if err != nil {
		return "", err
	}
	preparer := jsonPreparer{indent: indent, maxLength: v.config.MaxString}
	data, err = preparer.prepare(data, 0)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", strings.Repeat(" ", indent))
	if err := encoder.Encode(data); err != nil {
		return "", err
	}
	text := strings.TrimSuffix(out.String(), "\n")
	if len(text) > v.config.MaxString {
		return "", vmkit.StringTooLong(v.config.MaxString)
	}
	return text, nil
}

// jsonPreparer readies data for encoding/json. It refuses what JSON cannot hold, and data whose text is sure to be too
// long, before any memory is spent on that text.
type jsonPreparer struct {
	indent    int
	maxLength int
	length    int // of the strings and indents met so far, which the whole text cannot be shorter than
}

// prepare returns what to encode for data. It changes lists and maps in place.
func (p *jsonPreparer) prepare(data any, depth int) (any, error) {
	p.length += depth * p.indent
	var err error
	switch data := data.(type) {
	case plaindata.Opaque:
		return nil, errors.New("a function cannot be written as JSON")
	case float64:
		_, err = codec.AsNumber(data)
		if err == nil && math.Abs(data) > plaindata.MaxInteger {
			// Written in full it would pass for an exact integer, which json.decode refuses at this size.
			return json.Number(strconv.FormatFloat(data, 'e', -1, 64)), nil
		}
	case string:
		err = p.addText(data)
	case []any:
		err = p.prepareList(data, depth)
	case map[string]any:
		err = p.prepareMap(data, depth)
	}
	if err != nil {
		return nil, err
	}
	if p.length > p.maxLength {
		return nil, vmkit.StringTooLong(p.maxLength)
	}
	return data, nil
}

func (p *jsonPreparer) prepareList(list []any, depth int) error {
	for i, item := range list {
		prepared, err := p.prepare(item, depth+1)
		if err != nil {
			return err
		}
		list[i] = prepared
	}
	return nil
}

func (p *jsonPreparer) prepareMap(fields map[string]any, depth int) error {
	for _, key := range sortedKeys(fields) { // so that the first error is the same on every run
		if err := p.addText(key); err != nil {
			return err
		}
		prepared, err := p.prepare(fields[key], depth+1)
		if err != nil {
			return err
		}
		fields[key] = prepared
	}
	return nil
}

// addText counts a string or a key. It refuses one that is not UTF-8, which encoding/json would change without a word.
func (p *jsonPreparer) addText(text string) error {
	p.length += len(text)
	if !utf8.ValidString(text) {
		return errNotUTF8
	}
	return nil
}

// jsonDecode is json.decode(text). null is nil.
func (v *vm) jsonDecode(l *glua.LState) int {
	text := checkString(l, 1)
	v.countWork(l, len(text))
	data, err := codec.ParseJSON([]byte(text))
	if err == nil && !utf8.ValidString(text) {
		err = errNotUTF8
	}
	if err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("byte %d: %w", syntax.Offset, err)
		}
		v.raise(l, fmt.Errorf("json.decode: %w", err))
	}
	return push(l, v.dataToLua(data))
}
