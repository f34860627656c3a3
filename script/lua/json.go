package lua

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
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

// jsonEncode is json.encode(value, indent?). Keys are sorted, and an empty table is a list unless it was an object.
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
	builder := dataBuilder{vm: v}
	data, _, err := builder.value(value)
	if err != nil {
		return "", err
	}
	preparer := jsonPreparer{registry: v.registry, indent: indent, maxLength: v.config.MaxString}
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
	registry  *script.Registry
	indent    int
	maxLength int
	length    int                  // of the strings and indents met so far, which the whole text cannot be shorter than
	viewItems vmkit.Walk[struct{}] // only counts them
}

// prepare returns what to encode for data, which it leaves as it is.
func (p *jsonPreparer) prepare(data any, depth int) (prepared any, err error) {
	if depth > plaindata.MaxDepth { // a view may hold itself
		return nil, plaindata.ErrTooDeep
	}
	p.length += depth * p.indent
	prepared = data
	switch data := data.(type) {
	case script.ListView:
		prepared, err = p.prepareListView(data, depth)
	case script.MapView:
		prepared, err = p.prepareMapView(data, depth)
	case plaindata.Opaque:
		err = fmt.Errorf("%s cannot be written as JSON", plaindata.DescribeOpaque(data))
	case float64:
		_, err = codec.AsNumber(data)
		if err == nil && math.Abs(data) > plaindata.MaxInteger {
			// Written in full it would pass for an exact integer.
			return json.Number(strconv.FormatFloat(data, 'e', -1, 64)), nil
		}
	case string:
		err = p.addText(data)
	case []byte: // in a view: it is written as the string that a script would read
		prepared, err = p.prepare(string(data), depth)
	case time.Time: // likewise
		prepared = secondsOf(data)
	case []any:
		prepared, err = p.prepareList(data, depth)
	case map[string]any:
		prepared, err = p.prepareMap(data, depth)
	}
	if err != nil {
		return nil, err
	}
	if p.length > p.maxLength {
		return nil, vmkit.StringTooLong(p.maxLength)
	}
	return prepared, nil
}

func (p *jsonPreparer) prepareList(list []any, depth int) (prepared []any, err error) {
	prepared = make([]any, len(list))
	for i, item := range list {
		prepared[i], err = p.prepare(item, depth+1)
		if err != nil {
			return nil, err
		}
	}
	return prepared, nil
}

func (p *jsonPreparer) prepareMap(fields map[string]any, depth int) (prepared map[string]any, err error) {
	prepared = make(map[string]any, len(fields))
	for _, key := range sortedKeys(fields) { // so that the first error is the same on every run
		if err := p.addText(key); err != nil {
			return nil, err
		}
		prepared[key], err = p.prepare(fields[key], depth+1)
		if err != nil {
			return nil, err
		}
	}
	return prepared, nil
}

func (p *jsonPreparer) prepareListView(view script.ListView, depth int) ([]any, error) {
	if err := p.viewItems.Count(int64(view.Len())); err != nil {
		return nil, err
	}
	list := make([]any, view.Len())
	for i := range list {
		item, err := view.Item(p.registry, i)
		if err != nil {
			return nil, err
		}
		list[i] = item.Plain()
	}
	return p.prepareList(list, depth)
}

func (p *jsonPreparer) prepareMapView(view script.MapView, depth int) (map[string]any, error) {
	if err := p.viewItems.Count(int64(view.Len())); err != nil {
		return nil, err
	}
	fields := make(map[string]any, view.Len())
	for _, key := range view.Keys() {
		item, _, err := view.Item(p.registry, key)
		if err != nil {
			return nil, err
		}
		fields[key] = item.Plain()
	}
	return p.prepareMap(fields, depth)
}

// addText counts a string or a key. It refuses one that is not UTF-8, which encoding/json would change without a word.
func (p *jsonPreparer) addText(text string) error {
	p.length += len(text)
	if !utf8.ValidString(text) {
		return errNotUTF8
	}
	return nil
}

// jsonDecode is json.decode(text). null is nil, and its table remembers it: see shape.
func (v *vm) jsonDecode(l *glua.LState) int {
	text := checkString(l, 1)
	v.countWork(l, len(text))
	data, err := v.registry.ParseJSON([]byte(text))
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
