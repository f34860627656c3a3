package scripttest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
)

// fixture is a VM under test, with the suite's main script loaded.
type fixture struct {
	*testing.T
	backend script.Backend
	files   fs.FS
	ext     string // of the suite's scripts

	vm      script.VM
	output  bytes.Buffer // from print
	logged  bytes.Buffer // from warn
	kept    script.Func  // the function last given to Host.keep
	handled []error      // what the error handler has been given
}

// openVM replaces the VM with a new one, and loads the main script. opts override the suite's own options.
func (f *fixture) openVM(opts ...script.Option) {
	defaults := []script.Option{
		script.WithFiles(f.files),
		script.WithOutput(&f.output),
		script.WithLogger(slog.New(slog.NewTextHandler(&f.logged, nil))),
		script.WithErrorHandler(func(_ script.Instance, err error) { f.handled = append(f.handled, err) }),
		script.WithTimeout(0), // a busy machine must not fail the tests that are not about time
	}
	vm, err := f.backend.Open(f.registry(), append(defaults, opts...)...)
	f.must(err)
	f.Cleanup(vm.Close)
	f.vm = vm
	f.must(vm.Load("main"+f.ext, f.source("main")))
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// source returns one of the suite's scripts, by its name without the extension.
func (f *fixture) source(name string) []byte {
	f.Helper()
	src, err := fs.ReadFile(f.files, name+f.ext)
	f.must(err)
	return src
}

// markedLine returns "file:line" for the line of a script that ends in "@mark".
func (f *fixture) markedLine(name, mark string) string {
	f.Helper()
	text := strings.ReplaceAll(string(f.source(name)), "\r", "")
	before, _, found := strings.Cut(text, "@"+mark+"\n")
	if !found {
		f.Fatalf("%s has no line marked @%s", name+f.ext, mark)
	}
	return fmt.Sprintf("%s%s:%d", name, f.ext, strings.Count(before, "\n")+1)
}

// call calls a global function of the main script.
func (f *fixture) call(name string, args ...any) (any, error) {
	return script.Call[any](f.vm.Global(name), args...)
}

// wantResult checks a function's result.
func (f *fixture) wantResult(want any, name string, args ...any) {
	f.Helper()
	got, err := f.call(name, args...)
	if err != nil || !reflect.DeepEqual(got, want) {
		f.Errorf("%s%v = %#v, %v; want %#v", name, args, got, err, want)
	}
}

// wantError checks that a function fails with a message that holds part, and that the VM goes on working.
func (f *fixture) wantError(part, name string, args ...any) {
	f.Helper()
	_ = f.errorOf(part, name, args...)
}

// errorOf is wantError, and returns the error.
func (f *fixture) errorOf(part, name string, args ...any) *script.Error {
	f.Helper()
	_, err := f.call(name, args...)
	failure, ok := errors.AsType[*script.Error](err)
	if !ok || !strings.Contains(failure.Message, part) {
		f.Fatalf("%s%v: want a *script.Error with %q, got: %v", name, args, part, err)
	}
	f.wantResult(3.0, "relay", "add", []any{1, 2}) // the VM still works
	return failure
}

func (f *fixture) wantEqual(got, want any) {
	f.Helper()
	if !reflect.DeepEqual(got, want) {
		f.Errorf("got %#v, want %#v", got, want)
	}
}
