package check

import (
	"errors"
	"net/http"

	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// parser is a script backend that compiles as the real one does, and runs nothing.
type parser struct {
	script.Backend
	vm script.VM
}

func (p *parser) Open(reg *script.Registry, opts ...script.Option) (_ script.VM, err error) {
	p.vm, err = p.Backend.Open(reg, opts...)
	return inertVM{p.vm}, err
}

func (p *parser) parse(h *pack.Host, name string) error {
	src, err := h.ReadFile(name)
	if err == nil {
		_, err = p.vm.Compile(name, src, nil)
	}
	return err
}

type inertVM struct{ script.VM }

func (v inertVM) Compile(name string, src []byte, entries []string) (script.Program, error) {
	_, err := v.VM.Compile(name, src, entries)
	return &inert{}, err
}

// inert is a program, and an instance of it, that does nothing. The field gives each instance an address of its own.
type inert struct{ _ byte }

func (*inert) NewInstance() script.Instance              { return &inert{} }
func (*inert) Successor(script.Instance) script.Instance { return &inert{} }
func (*inert) Run() error                                { return nil }
func (*inert) Func(string) script.Func                   { return nil }
func (*inert) Close()                                    {}

// offlineNet checks scenes' Net bags, and reaches nothing.
func offlineNet() pack.Package {
	return net.New(net.WithDialer(func(string) net.Transport { return &net.MockTransport{} }), net.WithRoundTripper(offline{}))
}

type offline struct{}

func (offline) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("nothing is fetched during a check")
}
