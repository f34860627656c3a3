package check

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// quotedOnOneLine matches a string in single or double quotes.
const quotedOnOneLine = `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`

var (
	// These match a comment or a string.
	notLuaCode        = regexp.MustCompile(`(?s)(?:--)?\[=*\[.*?\]=*\]|--[^\n]*|` + quotedOnOneLine)
	notJavaScriptCode = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|` + "`[^`]*`|" + quotedOnOneLine)

	// dottedName matches a name with the fields and methods that follow it, as in "Net.send" or "player:move".
	dottedName = regexp.MustCompile(`[\w$]+(?:[.:][\w$]+)*`)
)

// findUnlistedCalls returns, for each script call of jengine's opt-in packages that the project does not list, its package.
func (c *checker) findUnlistedCalls() map[string]string {
	owners := map[string]string{}
	namespaces, _ := c.host.Registry().Namespaces() // the engine reports those that it refuses
	for _, namespace := range namespaces {
		if !c.isUnlistedOptIn(namespace.Package) {
			continue
		}
		for _, member := range namespace.Members {
			owners[namespace.Name+"."+member.Name] = namespace.Package
			owners[member.GoFunc.Name] = namespace.Package
		}
	}
	return owners
}

// checkCalls warns of each opt-in package that a script calls and the project does not list, at its first use.
// It is no fault, since a script may test for the package before it calls.
func (c *checker) checkCalls(file string) {
	source, _ := c.host.ReadFile(file) // compiling it has reported any error
	code := codeOf(file, string(plaindata.Text(source)))
	seenPackages := map[string]bool{}
	seenNames := map[string]bool{}
	number := 0
	for line := range strings.Lines(code) {
		number++
		for _, name := range dottedName.FindAllString(line, -1) {
			owner := c.unlistedCalls[name]
			if owner == "" || seenPackages[owner] || seenNames[name] {
				continue
			}
			seenNames[name] = true
			if global, _, _ := strings.Cut(name, "."); !declares(code, global) {
				seenPackages[owner] = true
				c.addAt(Warning, fmt.Sprintf("%s:%d", file, number), fmt.Errorf("%s %s", name, isFromUnlisted(owner)))
			}
		}
	}
}

// codeOf returns a script without its comments and strings. Each line keeps its number.
func codeOf(file, source string) string {
	return notCodeIn(file).ReplaceAllStringFunc(source, blank)
}

// withoutComments is codeOf, but keeps the strings that are in quotes on one line.
func withoutComments(file, source string) string {
	return notCodeIn(file).ReplaceAllStringFunc(source, func(text string) string {
		if text[0] == '"' || text[0] == '\'' {
			return text
		}
		return blank(text)
	})
}

// notCodeIn returns what matches a comment or a string in a file's language. Go's are like JavaScript's.
func notCodeIn(file string) *regexp.Regexp {
	if extension(file) == ".lua" {
		return notLuaCode
	}
	return notJavaScriptCode
}

// blank returns a space, and the line breaks of some text.
func blank(text string) string { return " " + strings.Repeat("\n", strings.Count(text, "\n")) }

// declares reports whether code seems to declare, import or assign a name, which is then the script's own.
func declares(code, name string) bool {
	name = regexp.QuoteMeta(name)
	declared := `\b(?:local|function|const|let|var|class)\s+` + name + `\b`
	imported := `\bimport\s[\w\s,{*]*\b` + name + `[\s,}]`
	assigned := `(?:^|[^\w.])` + name + `\s*=[^=]`
	return regexp.MustCompile(declared + "|" + imported + "|" + assigned).MatchString(code)
}
