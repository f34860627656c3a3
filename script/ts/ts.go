// Package ts is the JavaScript backend with TypeScript and ES modules added, through esbuild, which puts
// about 6 MB on a program.
//
// Types are stripped, not checked: check them with tsc and the declarations from script/typings.
// import names a file as require does, and a module of either kind can use one of the other.
// Errors give the lines of the source as written. There is no top-level await.
package ts

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
)

// New returns a backend that runs .js, .mjs, .ts and .mts files in one VM. Use it in place of [js.New].
func New() script.Backend { return js.New(js.WithTransform(transform, ".ts", ".mjs", ".mts")) }

func transform(name string, src []byte) (code, sourceMap []byte, err error) {
	if line := tooDeep(src); line > 0 {
		return nil, nil, &script.Error{File: name, Line: line, Message: fmt.Sprintf("brackets nest more than %d deep", maxNesting)}
	}
	loader := api.LoaderJS
	if strings.HasSuffix(strings.ToLower(path.Ext(name)), "ts") {
		loader = api.LoaderTS
	}
	result := api.Transform(string(src), api.TransformOptions{
		Loader: loader, Format: api.FormatCommonJS, Target: api.ES2022, Banner: "/**/",
		Sourcefile: "source", Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		TreeShaking: api.TreeShakingFalse, // nothing in the file calls its update
		Supported:   map[string]bool{"dynamic-import": false, "async-generator": false, "for-await": false},
	})
	if len(result.Errors) == 0 {
		return result.Code, result.Map, nil
	}
	failure := &script.Error{File: name, Message: result.Errors[0].Text}
	if strings.HasPrefix(failure.Message, "Top-level await") { // esbuild blames an output format that the user never chose
		failure.Message = "there is no top-level await: use it inside an async function"
	}
	if place := result.Errors[0].Location; place != nil {
		failure.Line = place.Line
	}
	return nil, nil, failure
}

// maxNesting is also goja's limit. esbuild has none, and would overflow Go's stack, which ends the process.
const maxNesting = 10_000

// tooDeep returns the line on which more than maxNesting brackets are open, or 0.
// It has to read the text, since it runs to protect the parser. So brackets in strings and comments count too.
func tooDeep(src []byte) (line int) {
	open := 0
	for i, c := range src {
		switch c {
		case '(', '[', '{':
			if open++; open > maxNesting {
				return 1 + bytes.Count(src[:i], []byte("\n"))
			}
		case ')', ']', '}':
			open = max(open-1, 0)
		}
	}
	return 0
}
