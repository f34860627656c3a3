package pack

import (
	"fmt"
	"log/slog"
	"regexp"
	"slices"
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
	finder, ok := program.(script.UnusedFinder)
	if !ok {
		return
	}
	for _, name := range finder.UnusedFunctions() {
		for _, meant := range entryNames() {
			if isMisspelling(name, meant) {
				logger.Warn(fmt.Sprintf("%s: nothing calls %s: the engine looks for %s", file, name, meant))
			}
		}
	}
}

// definedEntry returns the name of an entry that a program defines and leaves for the engine to call, or "". It runs nothing.
func definedEntry(program script.Program) string {
	finder, ok := program.(script.UnusedFinder)
	if !ok {
		return ""
	}
	for _, name := range finder.UnusedFunctions() {
		if slices.Contains(entryNames(), name) {
			return name
		}
	}
	return ""
}

// packageExport matches a line, not indented, that gives a function, or gives anything in a file that mentions install.
var packageExport = regexp.MustCompile(`(?ms)^\x{feff}?` + exporting + `\s*(?:function\b|\(?[\w:. ]*\)?\s*=>|.*\binstall\b)` +
	`|\binstall\b.*^` + exporting)

const exporting = `(?:return\b|export default\b|module\.exports\s*=)`

// looksLikePackage reports whether a source gives what a package's file does. It goes by the text alone.
func looksLikePackage(source []byte) bool { return packageExport.Match(source) }

// isMisspelling reports whether a name differs from an entry's only in its case, its underscores or a leading "on".
func isMisspelling(name, meant string) bool {
	return name != meant && (bareLetters(name) == bareLetters(meant) || bareLetters(name) == "on"+bareLetters(meant))
}

// bareLetters returns a name in lower case, with no underscores.
func bareLetters(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
