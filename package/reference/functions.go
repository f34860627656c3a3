package reference

import (
	"regexp"
	"strings"
)

// scriptFunction is what a script's text says of one of its functions.
type scriptFunction struct {
	params string // as they are written
	doc    string
}

const (
	definedName   = `([\w$]+)`
	definedParams = `\s*\(([^()]*)\)`
	resultType    = `\s*(?::[^=;]+?)?` // in TypeScript
)

var (
	// definitions match the lines that start a function, in any of the languages. Each captures its name and its parameters.
	definitions = []*regexp.Regexp{
		// function Wind.blow(x)
		regexp.MustCompile(`^(?:(?:local|export|async) )*function (?:\w+\.)?` + definedName + definedParams),
		// blow = function(x)
		regexp.MustCompile(`^(?:(?:local|const|let) |\w+\.)?` + definedName + `\s*[=:]\s*(?:async )?function` + definedParams),
		// blow: (x) =>
		regexp.MustCompile(`^(?:(?:const|let) |\w+\.)?` + definedName + `\s*[=:]\s*(?:async)?` + definedParams + resultType + `=>`),
		// blow: x =>
		regexp.MustCompile(`^(?:(?:const|let) |\w+\.)?` + definedName + `\s*[=:]\s*(?:async )?([\w$]+)\s*=>`),
		// blow(x) {
		regexp.MustCompile(`^(?:async )?` + definedName + definedParams + resultType + `\{`),
	}
	// commentLine captures the text of a line comment, or of a line of a starred block comment.
	commentLine = regexp.MustCompile(`^(?:--+|//+|/\*+|\*+/?)\s*(.*?)\s*(?:\*/)?$`)
)

// readFunctions returns a script's functions by name, each with the comment just above it, up to any tag such as @param.
// Of several with one name it takes the last, since a package returns its API after it has declared its components.
func readFunctions(source string) map[string]scriptFunction {
	functions := map[string]scriptFunction{}
	var comment []string
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if match := commentLine.FindStringSubmatch(line); match != nil {
			comment = append(comment, match[1])
			continue
		}
		for _, definition := range definitions {
			if match := definition.FindStringSubmatch(line); match != nil {
				prose, _, _ := strings.Cut(" "+strings.Join(comment, " "), " @")
				functions[match[1]] = scriptFunction{params: strings.TrimSpace(match[2]), doc: strings.TrimSpace(prose)}
				break
			}
		}
		comment = nil
	}
	return functions
}
