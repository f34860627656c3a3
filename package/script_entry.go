package pack

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// entry is a function that the engine calls if a script defines it.
type entry int

const (
	entryInit entry = iota
	entryUpdate
	entryFixedUpdate
	entryPausedUpdate
	entryOnDestroy
	entryOnReload
	entryCount
)

func entryNames() []string {
	return []string{"init", "update", "fixed_update", "paused_update", "on_destroy", "on_reload"}
}

var declaredFunction = regexp.MustCompile(`\bfunction\s+(\w+)\s*\(`)

// warnOfMisspeltEntries notices a function such as fixedUpdate or on_update, which nothing would ever call.
func (h *Host) warnOfMisspeltEntries(file string, src []byte) {
	src = plaindata.Text(src)
	bare := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	for _, match := range declaredFunction.FindAllSubmatch(src, -1) {
		name := string(match[1])
		for _, meant := range entryNames() {
			near := name != meant && (bare(name) == bare(meant) || bare(name) == "on"+bare(meant))
			if near && bytes.Count(src, match[1]) == 1 {
				h.Logger().Warn(fmt.Sprintf("%s: nothing calls %s: the engine looks for %s", file, name, meant))
			}
		}
	}
}
