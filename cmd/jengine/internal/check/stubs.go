package check

import (
	"errors"
	"net/http"

	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// compileOnlyBackend wraps a script backend, so that entities' scripts are compiled, which finds their syntax errors, and never run.
type compileOnlyBackend struct {
	script.Backend
	vm script.VM // the real one, once the engine has opened it
}

func (b *compileOnlyBackend) Open(reg *script.Registry, opts ...script.Option) (_ script.VM, err error) {
	b.vm, err = b.Backend.Open(reg, opts...)
	return compileOnlyVM{VM: b.vm}, err
}

// compileFile compiles one of the project's scripts, whether or not a scene uses it.
func (b *compileOnlyBackend) compileFile(h *pack.Host, name string) error {
	src, err := h.ReadFile(name)
	if err != nil {
		return err
	}
	_, err = b.vm.Compile(name, src, nil)
	return err
}

// compileOnlyVM returns the real VM's compile errors, but an empty program in place of an entity's script.
type compileOnlyVM struct{ script.VM }

// Compile lets a program through if it has no entries, such as update. It is then a package, which must run to declare anything.
func (v compileOnlyVM) Compile(name string, src []byte, entries []string) (script.Program, error) {
	program, err := v.VM.Compile(name, src, entries)
	if err != nil || len(entries) == 0 {
		return program, err
	}
	empty, err := v.VM.Compile("(not run)"+extension(name), nil, entries)
	return unrunProgram{Program: empty, UnusedFinder: program.(script.UnusedFinder)}, err
}

// unrunProgram is an empty program with the outline of a real one, which both backends give, so that the engine warns as in a game.
type unrunProgram struct {
	script.Program
	script.UnusedFinder
}

// Bind makes it a [script.LateBinder], as both of the real ones are.
func (v compileOnlyVM) Bind(functions []*script.GoFunc, namespaces []script.Namespace) error {
	return v.VM.(script.LateBinder).Bind(functions, namespaces)
}

// offlineNet returns the net package, so that scenes' Net bags are checked, set up so that it opens no connection.
func offlineNet() pack.Package {
	dialMock := func(string) net.Transport { return &net.MockTransport{} }
	return net.New(net.WithDialer(dialMock), net.WithRoundTripper(offlineTransport{}))
}

// offlineTransport fails every HTTP request.
type offlineTransport struct{}

func (offlineTransport) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("nothing is fetched during a check")
}
