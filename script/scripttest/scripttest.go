// Package scripttest is the conformance suite for a [script.Backend]: what a script can rely on in any language.
//
// Write the backend with script/vmkit, whose documentation walks through what a backend must do. Every error text
// that the suite demands comes from that package, from script or from script/plaindata.
//
// The suite's scripts are the backend's to write, in its own language. Translate the folder
// script/lua/testdata/conformance, whose comments say what each function must do, and keep its file names.
// A comment such as "@fail" marks the line that an error must name. script/js/testdata/conformance is such
// a translation.
//
// The tests of [script.StepCounter] and of [script.Snapshotter] are skipped for a backend that lacks them. So are those of
// [script.ContextVM] and async functions, which need the script "control" too.
// Those of frozen libraries, the memory limit and repeatable budgets need the script "tenants".
package scripttest

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/script"
)

// Run runs the suite as parallel subtests of t, each with a VM of its own. files holds its scripts, each with
// the backend's first extension.
func Run(t *testing.T, backend script.Backend, files fs.FS) {
	tests := slices.Concat(
		valueTests(),
		errorTests(),
		guardTests(),
		lifecycleTests(),
		optionalTests(),
		expressionTests(),
		evaluateTests(),
		contextTests(),
		asyncTests(),
		goValueTests(),
		tenantTests(),
	)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			f := &fixture{T: t, backend: backend, files: files, ext: backend.Extensions()[0]}
			f.openVM()
			test.run(f)
		})
	}
}

// testCase is one subtest of the suite.
type testCase struct {
	name string
	run  func(*fixture)
}
