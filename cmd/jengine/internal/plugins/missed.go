package plugins

import (
	"errors"
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/script"
)

// MissedBy returns the one of some absent packages whose namespace or flat names a script's error says are missing, or "".
func MissedBy(err error, absent []string) string {
	if _, inScript := errors.AsType[*script.Error](err); !inScript {
		return ""
	}
	match := missingGlobal.FindStringSubmatch(err.Error())
	if match == nil {
		return ""
	}
	global := match[1] + match[2]
	for _, name := range absent {
		if strings.HasPrefix(bareName(global), bareName(name)) {
			return name
		}
	}
	return ""
}

// missingGlobal captures the name of a global that an error says is not there: first for Lua, then for JavaScript.
var missingGlobal = regexp.MustCompile(`global '(\w+)'|(\w+) is not defined`)

// bareName drops what differs between a package's name, its namespace and the start of its flat names.
func bareName(name string) string {
	return strings.ToLower(strings.NewReplacer("jengine-", "", "-", "", "_", "").Replace(name))
}
