package lua

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// jsonEncode is json.encode(value, indent?). Keys are sorted, and an empty table is a list.
func (v *vm) jsonEncode(l *glua.LState) int {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", strings.Repeat(" ", min(max(optInt(l, 2, 0), 0), 10)))
	data, err := v.dataFromLua(l.CheckAny(1), &walk{})
	if err == nil {
		err = v.checkJSON(data, new(0))
	}
	if err == nil {
		err = encoder.Encode(data)
	}
	if err != nil {
		v.raise(l, fmt.Errorf("json.encode: %w", err))
	}
	v.charge(l, out.Len())
	return push(l, glua.LString(strings.TrimSuffix(out.String(), "\n")))
}

// checkJSON refuses what JSON cannot hold, and adds the length of the strings to *length.
func (v *vm) checkJSON(data any, length *int) error {
	switch data := data.(type) {
	case codec.Opaque:
		return errors.New("a function cannot be written as JSON")
	case float64:
		_, err := codec.AsNumber(data)
		return err
	case string:
		if *length += len(data); *length > v.config.MaxString {
			return vmkit.TooLong(v.config.MaxString)
		}
	case []any:
		for _, item := range data {
			if err := v.checkJSON(item, length); err != nil {
				return err
			}
		}
	case map[string]any:
		for _, key := range sortedKeys(data) {
			*length += len(key)
			if err := v.checkJSON(data[key], length); err != nil {
				return err
			}
		}
	}
	return nil
}

// jsonDecode is json.decode(text). null is nil.
func (v *vm) jsonDecode(l *glua.LState) int {
	text := checkString(l, 1)
	v.charge(l, len(text))
	data, err := codec.ParseJSON([]byte(text))
	if err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("byte %d: %w", syntax.Offset, err)
		}
		v.raise(l, fmt.Errorf("json.decode: %w", err))
	}
	return push(l, v.dataToLua(data))
}
