package lua

import (
	"math"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
	glua "github.com/yuin/gopher-lua"
)

// keyText returns the text that stands for a key in plain data. A number has more digits than tostring gives it only if
// it needs them to read back exactly.
func keyText(key glua.LValue) (string, bool) {
	text, ok := asText(key)
	if n, isNumber := key.(glua.LNumber); isNumber {
		if read, _ := strconv.ParseFloat(text, 64); read != float64(n) {
			return strconv.FormatFloat(float64(n), 'g', -1, 64), true
		}
	}
	return text, ok
}

// withOwn adds a number key to keys, which may be nil. The caller sorts them afterwards.
func withOwn(keys *plaindata.NumberKeys, name string) *plaindata.NumberKeys {
	if keys == nil {
		keys = &plaindata.NumberKeys{}
	}
	keys.Own = append(keys.Own, name)
	return keys
}

// withInside adds the number keys of an item to keys, which may be nil.
func withInside(keys *plaindata.NumberKeys, name string, inside *plaindata.NumberKeys) *plaindata.NumberKeys {
	if keys == nil {
		keys = &plaindata.NumberKeys{}
	}
	if keys.Inside == nil {
		keys.Inside = map[string]*plaindata.NumberKeys{}
	}
	keys.Inside[name] = inside
	return keys
}

// numberKeys returns, by their text, those of a map's keys that are to be numbers again.
//
// They may come from a file or a peer. So once a value's keys would leave more than maxStateHoles positions empty, each
// of which gopher-lua spends memory on, they stay text.
func (c *luaBuilder) numberKeys(names []string, keys *plaindata.NumberKeys) map[string]glua.LValue {
	if keys == nil || len(keys.Own) == 0 {
		return nil
	}
	numbers := map[string]glua.LValue{}
	taken := map[glua.LValue]bool{} // "1" and "1.0" must not become one key
	var entries []stateEntry
	for _, name := range names {
		if !keys.Has(name) {
			continue
		}
		key, ok := c.vm.parseNumberKey(name)
		if ok && !taken[key] {
			numbers[name] = key
			taken[key] = true
			entries = append(entries, stateEntry{key: key})
		}
	}
	holes := c.holes + holesAmong(entries)
	if holes > maxStateHoles {
		return nil
	}
	c.holes = holes
	return numbers
}

// parseNumberKey is the reverse of keyText, for a number.
func (v *vm) parseNumberKey(name string) (glua.LValue, bool) {
	if n, isInteger := parseInteger(name); isInteger && v.registry.HasRichValues() {
		return v.integerToLua(n), true
	}
	n, err := strconv.ParseFloat(name, 64)
	return glua.LNumber(n), err == nil && !math.IsNaN(n)
}
