package inspector

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/jengine-go/jengine/internal/loopback"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-inspector"

// Option sets up the package.
type Option func(*options)

type options struct{ address string }

// WithAddress sets the loopback host and port to listen on. The default is a free port of 127.0.0.1.
// With "" nothing listens, and you serve the [Inspector] yourself, at any path that ends in a slash.
func WithAddress(address string) Option { return func(o *options) { o.address = address } }

// Inspector is the package's Go API: the [http.Handler] of the page. It may be used from any goroutine.
type Inspector struct {
	host    *pack.Host
	handler http.Handler
	url     string
	closed  context.Context // ends when the engine closes

	// These belong to the engine's goroutine.
	stepper
	history
	timeline
	hasWarned bool // that a recording will lack the page's changes
}

// From returns the engine's inspector, or nil if it has none.
func From(h *pack.Host) *Inspector { return pack.Get[*Inspector](h) }

// New returns the package. It listens from when it is installed until the engine closes, and the engine is not
// made if the address cannot be had.
func New(opts ...Option) pack.Package {
	o := options{address: "127.0.0.1:0"}
	for _, opt := range opts {
		opt(&o)
	}
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "A web page that shows and edits the running game.",
		Optional: []string{transform.Name, render.Name},
	}, o.install)
}

func (o options) install(h *pack.Host) error {
	closed, cancel := context.WithCancel(context.Background())
	in := &Inspector{host: h, closed: closed}
	in.handler = loopback.Guard(in.routes())
	in.installStepper()
	in.installHistory()
	in.installTimeline()
	pack.Provide(h, in)
	h.Cleanup(cancel)
	if o.address == "" {
		return nil
	}
	return in.listen(o.address)
}

// listen serves the page at an address, in the background, until the engine closes.
func (in *Inspector) listen(address string) error {
	listener, err := loopback.Listen(address)
	if err != nil {
		return err
	}
	h := in.host
	done := make(chan struct{})
	server := &http.Server{Handler: in, ReadHeaderTimeout: 10 * time.Second}
	go func() {
		defer close(done)
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			h.Post(func() { h.Report(fmt.Errorf("the inspector stopped: %w", err)) })
		}
	}()
	h.Cleanup(func() {
		_ = server.Close()
		<-done
	})
	in.url = "http://" + listener.Addr().String() + "/"
	h.Logger().Info("the inspector is at " + in.url)
	return nil
}

// URL returns the address of the page, or "" if the inspector does not listen.
func (in *Inspector) URL() string { return in.url }

// ServeHTTP serves the page and what it asks for. Those requests are private to the page, and may change.
func (in *Inspector) ServeHTTP(w http.ResponseWriter, r *http.Request) { in.handler.ServeHTTP(w, r) }
