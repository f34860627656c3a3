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

// jsonEncode is json.encode(value, indent?). Keys are sorted, and an empty table is a list.
func (v *vm) jsonEncode(l *glua.LState) int {
	text, err := v.encodeJSON(l.CheckAny(1), min(max(optInt(l, 2, 0), 0), 10))
	if err != nil {
		v.raise(l, fmt.Errorf("json.encode: %w", err))
	}
	v.charge(l, len(text))
	return push(l, glua.LString(text))
}

func (v *vm) encodeJSON(value glua.LValue, indent int) (string, error) {
	data, err := v.dataFromLua(value, &walk{})
	if err != nil {
		return "", err
	}
	if data, err = (&jsonDraft{indent: indent, limit: v.config.MaxString}).prepare(data, 0); err != nil {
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
		return "", vmkit.TooLong(v.config.MaxString)
	}
	return text, nil
}

var errNotUTF8 = errors.New("the text is not UTF-8")

// jsonDraft readies data for encoding/json, and refuses it before it is written if the text is sure to be too long.
type jsonDraft struct{ indent, limit, length int }

// prepare refuses what JSON cannot hold, and changes data's collections in place.
func (d *jsonDraft) prepare(data any, depth int) (_ any, err error) {
	d.length += depth * d.indent
	switch data := data.(type) {
	case plaindata.Opaque:
		return nil, errors.New("a function cannot be written as JSON")
	case float64:
		if _, err = codec.AsNumber(data); err == nil && math.Abs(data) > plaindata.MaxInteger {
			// In full it would pass for an exact integer, which json.decode refuses.
			return json.Number(strconv.FormatFloat(data, 'e', -1, 64)), nil
		}
	case string:
		err = d.text(data)
	case []any:
		for i := 0; i < len(data) && err == nil; i++ {
			data[i], err = d.prepare(data[i], depth+1)
		}
	case map[string]any:
		for _, key := range sortedKeys(data) {
			if err := d.text(key); err != nil {
				return nil, err
			}
			if data[key], err = d.prepare(data[key], depth+1); err != nil {
				return nil, err
			}
		}
	}
	if err == nil && d.length > d.limit {
		err = vmkit.TooLong(d.limit)
	}
	return data, err
}

func (d *jsonDraft) text(text string) error {
	if d.length += len(text); !utf8.ValidString(text) {
		return errNotUTF8
	}
	return nil
}

// jsonDecode is json.decode(text). null is nil.
func (v *vm) jsonDecode(l *glua.LState) int {
	text := checkString(l, 1)
	v.charge(l, len(text))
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
