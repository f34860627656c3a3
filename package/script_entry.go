package pack

import (
	"fmt"
	"log/slog"
	"strings"

	"github.com/jengine-go/jengine/script"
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

// entryNames returns what scripts call each entry.
func entryNames() []string {
	return []string{"init", "update", "fixed_update", "paused_update", "on_destroy", "on_reload"}
}

// warnOfMisspeltEntries notices a function such as fixedUpdate or on_update, which nothing would ever call.
func warnOfMisspeltEntries(logger *slog.Logger, file string, program script.Program) {
	outline, ok := program.(script.Outline)
	if !ok {
		return
	}
	for _, name := range outline.UnusedFunctions() {
		for _, meant := range entryNames() {
			if isMisspelling(name, meant) {
				logger.Warn(fmt.Sprintf("%s: nothing calls %s: the engine looks for %s", file, name, meant))
			}
		}
	}
}

// isMisspelling reports whether a name differs from an entry's only in its case, its underscores or a leading "on".
func isMisspelling(name, meant string) bool {
	letters := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	return name != meant && (letters(name) == letters(meant) || letters(name) == "on"+letters(meant))
}
