package typings

import (
	_ "embed"
	"regexp"
)

// tsStandard declares the globals that the JavaScript backend shares with the web.
//
//go:embed standard.d.ts
var tsStandard string

// standardGlobal matches the declaration of one of those, with its comment, and captures its name.
var standardGlobal = regexp.MustCompile(`(?m)^/\*\*.*\ndeclare (?:function|var) (\w+).*\n`)

// standardDeclarations returns tsStandard without the globals whose names the program has taken for its own.
func standardDeclarations(api *description) string {
	taken := map[string]bool{}
	for _, f := range api.functions {
		taken[f.Name] = true
	}
	for _, namespace := range api.namespaces {
		taken[namespace.Name] = true
	}
	for _, global := range api.globals {
		taken[global.name] = true
	}
	return standardGlobal.ReplaceAllStringFunc(tsStandard, func(declaration string) string {
		if taken[standardGlobal.FindStringSubmatch(declaration)[1]] {
			return ""
		}
		return declaration
	})
}
