// Package scripttest is the conformance suite for a [script.Backend]: what a script can rely on in any language.
//
// Write the backend with script/vmkit, whose documentation walks through what a backend must do. Every error text
// that the suite demands comes from that package, from script or from script/plaindata.
//
// The suite's scripts are the backend's to write, in its own language. Translate the folder
// script/lua/testdata/conformance, whose comments say what each function must do, and keep its file names.
// A comment such as "@fail" marks the line that an error must name. script/js/testdata/conformance is such
// a translation.
package scripttest

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script"
)

// Run runs the suite as parallel subtests of t, each with a VM of its own. files holds its scripts, each with
// the backend's first extension.
func Run(t *testing.T, backend script.Backend, files fs.FS) {
	for _, test := range slices.Concat(valueTests(), errorTests(), guardTests(), lifeTests()) {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s := &subject{T: t, backend: backend, files: files, ext: backend.Extensions()[0]}
			s.open()
			test.run(s)
		})
	}
}

type test struct {
	name string
	run  func(*subject)
}

// subject is a VM under test, with the suite's main script loaded.
type subject struct {
	*testing.T
	backend script.Backend
	files   fs.FS
	ext     string

	vm             script.VM
	output, logged bytes.Buffer
	kept           script.Func // by Host.keep
	late           []error     // from the error handler
}

type order struct {
	SKU   string `json:"sku"`
	Count int
	Tags  []string
	Note  *string
}

var errRefused = errors.New("100% refused")

func (s *subject) registry() *script.Registry {
	reg := script.NewRegistry()
	p := reg.Package("host")
	script.Query1(p, "host_echo(value?)", "", func(value any) (any, error) { return value, nil })
	script.Query2(p, "host_add(a, b?)", "", func(a, b float64) (float64, error) { return a + b, nil })
	script.Query1(p, "host_whole(n)", "", func(n int64) (int64, error) { return n, nil })
	script.Query0(p, "host_huge()", "", func() (int64, error) { return 1<<53 + 1, nil })
	script.Query1(p, "host_order(order)", "", func(o order) (order, error) { return o, nil })
	script.Query2(p, "host_sizes(list, map)", "", func(l []int, m map[string]int) (int, error) { return len(l) + len(m), nil })
	script.Query2(p, "host_apply(fn, value?)", "", func(fn script.Func, value any) (any, error) { return script.Call[any](fn, value) })
	script.Query1(p, "host_shield(fn)", "", func(fn script.Func) (bool, error) {
		_, err := script.Call[any](fn)
		return err == nil, nil
	})
	script.Command1(p, "host_keep(fn)", "", func(fn script.Func) error { s.kept = fn; return nil })
	script.Command0(p, "host_refuse()", "", func() error { return errRefused })
	script.Command0(p, "host_panic()", "", func() error { panic("broken") })
	return reg
}

// open replaces the VM with a new one.
func (s *subject) open(opts ...script.Option) {
	vm, err := s.backend.Open(s.registry(), append([]script.Option{
		script.WithFiles(s.files), script.WithOutput(&s.output), script.WithLogger(slog.New(slog.NewTextHandler(&s.logged, nil))),
		script.WithErrorHandler(func(_ script.Instance, err error) { s.late = append(s.late, err) }),
		script.WithTimeout(0), // a busy machine must not fail the tests that are not about time
	}, opts...)...)
	s.must(err)
	s.Cleanup(vm.Close)
	s.vm = vm
	s.must(vm.Load("main"+s.ext, s.source("main")))
}

func (s *subject) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *subject) source(name string) []byte {
	s.Helper()
	src, err := fs.ReadFile(s.files, name+s.ext)
	s.must(err)
	return src
}

// place returns "file:line" for the line of a script that ends in "@mark".
func (s *subject) place(name, mark string) string {
	s.Helper()
	before, _, found := strings.Cut(strings.ReplaceAll(string(s.source(name)), "\r", ""), "@"+mark+"\n")
	if !found {
		s.Fatalf("%s has no line marked @%s", name+s.ext, mark)
	}
	return fmt.Sprintf("%s%s:%d", name, s.ext, strings.Count(before, "\n")+1)
}

func (s *subject) call(name string, args ...any) (any, error) {
	return script.Call[any](s.vm.Global(name), args...)
}

// returns checks a function's result.
func (s *subject) returns(want any, name string, args ...any) {
	s.Helper()
	got, err := s.call(name, args...)
	if err != nil || !reflect.DeepEqual(got, want) {
		s.Errorf("%s%v = %#v, %v; want %#v", name, args, got, err, want)
	}
}

// fails checks that a function fails with a message that holds part, and that the VM goes on working.
func (s *subject) fails(part, name string, args ...any) {
	s.Helper()
	_ = s.failure(part, name, args...)
}

// failure is fails, and returns the error.
func (s *subject) failure(part, name string, args ...any) *script.Error {
	s.Helper()
	_, err := s.call(name, args...)
	failure, ok := errors.AsType[*script.Error](err)
	if !ok || !strings.Contains(failure.Message, part) {
		s.Fatalf("%s%v: want a *script.Error with %q, got: %v", name, args, part, err)
	}
	s.returns(3.0, "relay", "add", []any{1, 2})
	return failure
}

func (s *subject) equal(got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Errorf("got %#v, want %#v", got, want)
	}
}
