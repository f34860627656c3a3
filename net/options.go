package net

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// Option sets up the package, a [Conn] or a [Client]. A bad one fails the engine's start;
// on a Conn or Client of your own, it fails each connection or request.
type Option func(*config)

// config is the result of the options. It does not change afterwards, so any goroutine may read it.
type config struct {
	Limits
	tls          *tls.Config
	header       http.Header
	subprotocols []string
	hosts        *hostList // nil allows all
	dialer       func(url string) Transport
	roundTripper http.RoundTripper
	weather      *weather // nil unless the line is bad; only the goroutine that dials may use it
	err          error    // what was wrong with the options

	shutdownGrace time.Duration // how long a closing engine waits for its last messages and requests to get out
}

// Limits bounds memory and waiting. A zero field takes its default.
type Limits struct {
	// MessageBytes is the size of the largest message that may arrive. A larger one fails the connection.
	// The default is 1 MiB.
	MessageBytes int
	// QueueMessages and QueueBytes bound each queue, inbox and outbox. An empty one takes a message of any size.
	// The defaults are 4096 and 16 MiB.
	QueueMessages, QueueBytes int
	// Requests is how many HTTP requests may be in flight. The default is 16.
	Requests int
	// BodyBytes is the size of the largest response body, after decompression. The default is 8 MiB.
	BodyBytes int

	// ConnectTimeout is how long a connection may take to open. The default is 10 s.
	ConnectTimeout time.Duration
	// PeerTimeout is how long a server may ignore pings, or read nothing of what is sent. The default is 15 s.
	// A large message may take longer, as long as the server reads a socket's buffers, some hundreds of KiB, in that time.
	PeerTimeout time.Duration
	// Silence is how long a server may send no message. By default there is no limit. A browser cannot ping,
	// so set this for a server that sends regularly, and its death is noticed there too.
	Silence time.Duration
	// RequestTimeout is how long an HTTP request may take, with its redirects and body. The default is 30 s.
	RequestTimeout time.Duration
}

// configure applies the options, and gives each limit that is zero its default.
func configure(opts []Option) *config {
	c := &config{shutdownGrace: 400 * time.Millisecond}
	for _, opt := range opts {
		opt(c)
	}
	smallestSize := min(c.MessageBytes, c.QueueMessages, c.QueueBytes, c.Requests, c.BodyBytes)
	shortestWait := min(c.ConnectTimeout, c.PeerTimeout, c.Silence, c.RequestTimeout)
	if smallestSize < 0 || shortestWait < 0 {
		c.err = errors.Join(c.err, fmt.Errorf("WithLimits: a limit is negative: %+v", c.Limits))
		c.Limits = Limits{}
	}
	c.MessageBytes = cmp.Or(c.MessageBytes, 1<<20)
	c.QueueMessages = cmp.Or(c.QueueMessages, 4096)
	c.QueueBytes = cmp.Or(c.QueueBytes, 16<<20)
	c.Requests = cmp.Or(c.Requests, 16)
	c.BodyBytes = cmp.Or(c.BodyBytes, 8<<20)
	c.ConnectTimeout = cmp.Or(c.ConnectTimeout, 10*time.Second)
	c.PeerTimeout = cmp.Or(c.PeerTimeout, 15*time.Second)
	c.RequestTimeout = cmp.Or(c.RequestTimeout, 30*time.Second)
	return c
}

// WithLimits changes the limits.
func WithLimits(limits Limits) Option { return func(c *config) { c.Limits = limits } }

// WithTLS sets the certificates for wss and https. A browser uses its own.
func WithTLS(settings *tls.Config) Option { return func(c *config) { c.tls = settings.Clone() } }

// WithHeader adds a header to every WebSocket handshake, whichever server a script names: guard a secret with
// [WithAllowedHosts]. HTTP requests carry their own headers. A browser cannot send any with a handshake.
func WithHeader(name, value string) Option {
	return func(c *config) {
		if err := checkHeader(name, value); err != nil {
			c.err = errors.Join(c.err, fmt.Errorf("WithHeader: %w", err))
			return
		}
		if c.header == nil {
			c.header = http.Header{}
		}
		c.header.Add(name, value)
	}
}

// WithSubprotocols offers WebSocket subprotocols, best first. [Conn.Subprotocol] gives the server's choice.
func WithSubprotocols(names ...string) Option {
	return func(c *config) {
		c.subprotocols = slices.Clone(names)
		for _, name := range names {
			if !isToken(name) {
				c.err = errors.Join(c.err, fmt.Errorf("WithSubprotocols: %q is not a valid name", name))
			}
		}
	}
}

// WithAllowedHosts refuses every connection, request and redirect to a host that is not listed.
// With no patterns it allows nothing.
//
//	example.com        that name, on any port
//	example.com:8443   that name and port
//	*.example.com      every name below it, but not example.com itself
//	[::1]:8080         an address, as URLs write it
//	js:  js:lobby      the default adapter, or a named one, which then goes where it likes
//
// It compares names as they are written, not the addresses that they resolve to. A browser does not show where
// a redirect leads, so there this option refuses all redirects.
func WithAllowedHosts(patterns ...string) Option {
	return func(c *config) {
		if c.hosts == nil {
			c.hosts = &hostList{}
		}
		for _, pattern := range patterns {
			if err := c.hosts.add(pattern); err != nil {
				c.err = errors.Join(c.err, fmt.Errorf("WithAllowedHosts: %w", err))
			}
		}
	}
}

// WithDialer makes connections with dial, for URLs of any scheme. dial must not block. See [MockTransport].
func WithDialer(dial func(url string) Transport) Option { return func(c *config) { c.dialer = dial } }

// WithRoundTripper makes HTTP requests with rt, which must heed their contexts. [WithTLS] does not apply to it.
func WithRoundTripper(rt http.RoundTripper) Option { return func(c *config) { c.roundTripper = rt } }
