// Package ts is the JavaScript backend with TypeScript and ES modules added, through esbuild, which puts
// about 6 MB on a program.
//
// Types are stripped, not checked: check them with tsc and the declarations from script/typings.
// import names a file as require does, and a module of either kind can use one of the other. As with require, a name that
// the module does not export is undefined, and no error until it is used.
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

// transform is the backend's [js.Transform].
func transform(name string, src []byte) (code, sourceMap []byte, err error) {
	if line := lineNestedTooDeep(src); line > 0 {
		return nil, nil, &script.Error{File: name, Line: line, Message: fmt.Sprintf("brackets nest more than %d deep", maxNesting)}
	}
	result := api.Transform(withFirstColumnFree(src), api.TransformOptions{
		Loader:         loaderFor(name),
		Format:         api.FormatCommonJS,
		Target:         api.ES2022,
		Banner:         "/**/", // keeps code off the first line, as js.Transform asks
		Sourcefile:     "source",
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
		TreeShaking:    api.TreeShakingFalse, // or it would drop update, which nothing in the file calls
		// esbuild rewrites these in older syntax.
		Supported: map[string]bool{"dynamic-import": false, "async-generator": false, "for-await": false},
	})
	if len(result.Errors) > 0 {
		return nil, nil, toScriptError(name, result.Errors[0])
	}
	return result.Code, result.Map, nil
}

// withFirstColumnFree moves a source's first line along by a space. The reader of source maps drops a mapping to a file's very
// first byte, so an error there would have the line of the transformed code.
func withFirstColumnFree(src []byte) string {
	if bytes.HasPrefix(src, []byte("#!")) { // legal only at the very start
		return string(src)
	}
	return " " + string(src)
}

// loaderFor says whether a file is TypeScript (.ts and .mts) or JavaScript.
func loaderFor(name string) api.Loader {
	if strings.HasSuffix(strings.ToLower(path.Ext(name)), "ts") {
		return api.LoaderTS
	}
	return api.LoaderJS
}

func toScriptError(file string, message api.Message) *script.Error {
	failure := &script.Error{File: file, Message: message.Text}
	if strings.HasPrefix(message.Text, "Top-level await") { // esbuild blames an output format that the user never chose
		failure.Message = "there is no top-level await: use it inside an async function"
	}
	if message.Location != nil {
		failure.Line = message.Location.Line
	}
	return failure
}

// maxNesting is how many brackets may be open at once, which is goja's limit too. esbuild has none, and would overflow
// Go's stack, which ends the process.
const maxNesting = 10_000

// lineNestedTooDeep returns the line on which more than maxNesting brackets are open, or 0.
// It has to read the text, since it runs to protect the parser. So brackets in strings and comments count too.
func lineNestedTooDeep(src []byte) int {
	depth := 0
	for i, c := range src {
		switch c {
		case '(', '[', '{':
			depth++
			if depth > maxNesting {
				return 1 + bytes.Count(src[:i], []byte("\n"))
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return 0
}
