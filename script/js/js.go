// Package js runs JavaScript, on goja, against a [script.Registry].
//
// Scripts get the language's own library; print, warn, console and wait; timers, URL and the other globals of the web that
// need no file or network; and require, for CommonJS modules, JSON and npm packages in an fs.FS. script/ts adds import and
// TypeScript.
//
// A VM is a [script.Snapshotter]. Under [script.WithBudget], a step is one turn of a loop or one entry to a function.
package js

import (
	"slices"

	"github.com/jengine-go/jengine/script"
)

// New returns the JavaScript backend, which runs .js files.
func New(opts ...Option) script.Backend {
	b := backend{extensions: []string{".js"}}
	for _, opt := range opts {
		opt(&b)
	}
	return b
}

// Option sets up the backend.
type Option func(*backend)

// Transform turns a source, as UTF-8, into CommonJS, with a source map for its line numbers, which may be nil.
// The first line of the code is mapped only roughly, so leave it empty. A mistake in the source should come
// back as a [*script.Error]. VMs on different goroutines may call it at once.
type Transform func(name string, src []byte) (code, sourceMap []byte, err error)

// WithTransform passes every source through transform, .js files too, and adds file extensions, each in lower
// case with its dot, to those that the backend runs. It is how script/ts is made.
func WithTransform(transform Transform, extensions ...string) Option {
	return func(b *backend) {
		b.transform = transform
		b.extensions = append(b.extensions, extensions...)
	}
}

// backend implements script.Backend.
type backend struct {
	extensions []string
	transform  Transform // nil for plain JavaScript
}

func (b backend) Extensions() []string { return slices.Clone(b.extensions) }

// CountsSteps makes the backend a [script.StepCounter].
func (backend) CountsSteps() {}

func (b backend) Open(reg *script.Registry, opts ...script.Option) (script.VM, error) {
	if err := reg.Err(); err != nil {
		return nil, err
	}
	v := newVM(b, script.NewConfig(opts...))
	v.registry = reg
	if err := v.openLibrary(); err != nil {
		return nil, err
	}
	if err := v.bindRegistry(reg); err != nil {
		return nil, err
	}
	if err := v.openSnapshots(); err != nil {
		return nil, err
	}
	if err := v.openWatches(); err != nil {
		return nil, err
	}
	return v, nil
}
