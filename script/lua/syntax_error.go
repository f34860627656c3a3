package lua

import (
	"errors"
	"regexp"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/yuin/gopher-lua/parse"
)

// syntaxError turns the parser's error into ours, with advice if the line looks like another language's.
func syntaxError(name, src string, err error) error {
	parseErr, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return &script.Error{File: name, Message: err.Error()}
	}
	message := strings.Replace(parseErr.Message, "parse error", "syntax error", 1)
	lines := strings.Split(strings.TrimRight(src, "\r\n"), "\n")
	failure := &script.Error{File: name, Line: parseErr.Pos.Line, Message: message + " near '" + parseErr.Token + "'"}
	if failure.Line < 1 {
		failure.Line = len(lines)
		failure.Message = message + " at the end of the file"
	}
	if line, advice := findForeignSyntax(lines, min(failure.Line, len(lines))); advice != "" {
		failure.Line = line
		failure.Message += " (this is Lua 5.1, which " + advice + ")"
	}
	return failure
}

// findForeignSyntax returns advice for the line where the parser stopped, or "", and the line that the advice is about.
// It has to go by the text, because a source that does not parse has no syntax tree.
func findForeignSyntax(lines []string, errorLine int) (line int, advice string) {
	advice = adviceFor(codeOf(lines[errorLine-1]))
	if advice != "" || errorLine == 1 {
		return errorLine, advice
	}
	// A lone "continue" could start an assignment or a call, so the parser notices it only on the next line.
	previous := errorLine - 1
	if code := codeOf(lines[previous-1]); strings.HasSuffix(code, "continue") {
		return previous, adviceFor(code)
	}
	return errorLine, ""
}

var stringOrComment = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|--.*`)

// codeOf returns a line without its quoted strings and its comment.
func codeOf(line string) string { return strings.TrimSpace(stringOrComment.ReplaceAllString(line, "")) }

// adviceFor returns the advice for the first of foreignSyntax that a line of code matches, or "".
func adviceFor(code string) string {
	for _, foreign := range foreignSyntax {
		if foreign.pattern.MatchString(code) {
			return foreign.advice
		}
	}
	return ""
}

// The three places where Luau writes a type.
const (
	typedLocal    = `\blocal\s+\w+\s*:`
	typedFunction = `\bfunction\b[^(]*\([^)]*(?::|\)\s*:)`
	typeAlias     = `^\s*(?:export\s+)?type\s+\w+.*=`
)

// foreignSyntax is what people bring from Luau, later Luas and C. Each advice ends "this is Lua 5.1, which ...".
var foreignSyntax = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{pattern: regexp.MustCompile(`(?:[-+*/%^]|\.\.)=`), advice: "has no compound assignment: write x = x + 1"},
	{pattern: regexp.MustCompile(`!=`), advice: "writes ~= for !="},
	{pattern: regexp.MustCompile(`&&|\|\||!`), advice: "writes and, or, not"},
	{pattern: regexp.MustCompile(`\bcontinue\s*(?:;|end\b|$)`), advice: "has no continue: use an if"},
	{pattern: regexp.MustCompile("`"), advice: "has no `interpolated` strings: use .. or string.format"},
	{pattern: regexp.MustCompile(`//`), advice: "has no //: use math.floor(a / b), or -- for a comment"},
	{pattern: regexp.MustCompile(`<\s*(?:const|close)\s*>`), advice: "has no attributes"},
	{pattern: regexp.MustCompile(`<<|>>|[&|]`), advice: "has no bitwise operators"},
	{pattern: regexp.MustCompile(`(?:=|\breturn)\s*if\b`), advice: "has no if expression: use a and b or c"},
	{pattern: regexp.MustCompile(typedLocal + "|" + typedFunction + "|" + typeAlias), advice: "has no type annotations"},
}
