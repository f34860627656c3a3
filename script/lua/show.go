package lua

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// bareKey matches a key that a table constructor can have without brackets.
var bareKey = regexp.MustCompile(`^[A-Za-z_]\w{0,100}$`)

// showArguments returns its arguments as one text for a person, with commas between them.
func showArguments(l *glua.LState) int {
	s := shower{l: l}
	parts := make([]string, l.GetTop())
	for i := range parts {
		parts[i] = s.show(l.Get(i + 1))
	}
	return push(l, glua.LString(strings.Join(parts, ", ")))
}

// shower writes values much as a script would write them.
type shower struct {
	vmkit.Shower[glua.LValue]
	l *glua.LState
}

func (s *shower) show(value glua.LValue) string {
	if text, ok := value.(glua.LString); ok {
		return vmkit.ShowString(string(text))
	}
	if entries, ok := held[view](value); ok {
		return s.showEntries(value, entries)
	}
	if s.l.GetMetaField(value, "__tostring") != glua.LNil {
		return vmkit.ShowText(toString(s.l, value).String())
	}
	switch value := value.(type) {
	case *glua.LTable:
		return s.showEntries(value, &tableView{table: value})
	case *glua.LFunction:
		if value.IsG || value.Proto.SourceName == preludeName {
			return "function"
		}
		return fmt.Sprintf("function (%s:%d)", value.Proto.SourceName, value.Proto.LineDefined)
	}
	return toString(s.l, value).String()
}

// showEntries writes a table's entries in the order of pairs. Those that start it as a list need no keys.
func (s *shower) showEntries(collection glua.LValue, entries view) string {
	v := threadOf(s.l).vm
	var keys []glua.LValue
	for key := entries.keyAfter(glua.LNil); key != glua.LNil; key = entries.keyAfter(key) {
		keys = append(keys, key)
	}
	v.countWork(s.l, len(keys)/itemsMovedPerInstruction)
	isList := true // so far
	return s.Collection(collection, "{", "}", len(keys), func(i int) string {
		isList = isList && keys[i] == glua.LNumber(i+1)
		item, err := entries.get(keys[i])
		if err != nil {
			v.raise(s.l, err)
		}
		value := s.show(item)
		if isList {
			return value
		}
		if name, ok := keys[i].(glua.LString); ok && bareKey.MatchString(string(name)) {
			return string(name) + " = " + value
		}
		return "[" + s.show(keys[i]) + "] = " + value
	})
}
