package check

import (
	"errors"
	"net/http"

	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// compileOnlyBackend wraps a script backend, so that scripts are compiled, which finds their syntax errors, and never run.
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

// compileOnlyVM returns the real VM's compile errors, but an emptyProgram in place of its program.
type compileOnlyVM struct{ script.VM }

func (v compileOnlyVM) Compile(name string, src []byte, entries []string) (script.Program, error) {
	_, err := v.VM.Compile(name, src, entries)
	return &emptyProgram{}, err
}

// emptyProgram is a program, and an instance of it, that does nothing.
// The field gives each instance an address of its own, which values of no size may not have.
type emptyProgram struct{ _ byte }

func (*emptyProgram) NewInstance() script.Instance              { return &emptyProgram{} }
func (*emptyProgram) Successor(script.Instance) script.Instance { return &emptyProgram{} }
func (*emptyProgram) Run() error                                { return nil }
func (*emptyProgram) Func(string) script.Func                   { return nil }
func (*emptyProgram) Close()                                    {}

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
