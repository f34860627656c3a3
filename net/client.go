package net

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// Request is an HTTP request.
type Request struct {
	ID      string            `doc:"Comes back in the response."`
	URL     string            `doc:"http:// or https://. In a browser it may be relative to the page."`
	Method  string            `doc:"GET if it is empty."`
	Headers map[string]string `doc:"A line break in one refuses the request."`
	Body    string
}

// Response is what became of a [Request]. Any status is an answer, and comes with its body.
type Response struct {
	ID      string
	OK      bool              `doc:"Whether the status is from 200 to 299, and the body arrived."`
	Status  int               `doc:"0 if no server answered."`
	Headers map[string]string `doc:"By names in lower case. Repeats are joined with commas."`
	Body    string
	Error   string `json:"error,omitempty" doc:"Why there is no whole answer. Absent if there is one."`

	ticket int // tells apart requests that share an ID
}

// Client makes HTTP requests for a game loop: call [Client.Pump] once a frame, then [Client.Drain].
// Only [Client.Shutdown] blocks. It belongs to one goroutine.
type Client struct {
	config *config
	http   *http.Client
	crew   *crew
	tape   *tape // nil with no engine

	tickets int
	owed    int // responses not yet drained
	flying  map[int]context.CancelFunc
	pumped  []Response

	mu      sync.Mutex
	arrived []Response
}

// NewClient returns a client that needs no engine. In a game prefer [System.NewClient],
// which recordings can replay.
func NewClient(opts ...Option) *Client {
	c := configure(opts)
	return newClient(c, c.httpClient(), &crew{}, nil)
}

func newClient(c *config, client *http.Client, crew *crew, tape *tape) *Client {
	return &Client{config: c, http: client, crew: crew, tape: tape, flying: map[int]context.CancelFunc{}}
}

func (c *config) httpClient() *http.Client {
	transport := c.roundTripper
	if transport == nil { // in a browser this uses fetch, as long as it is given no dialer
		transport = &http.Transport{
			Proxy: http.ProxyFromEnvironment, TLSClientConfig: c.tls.Clone(), ForceAttemptHTTP2: true,
			MaxIdleConnsPerHost: c.Requests, IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: maxHeaderBytes,
		}
	}
	return &http.Client{Transport: transport, CheckRedirect: c.checkRedirect}
}

// Send starts a request, which gets exactly one response, even if it is malformed or too many are in flight.
// A request is in flight until its response is drained. The only error is [ErrQueueFull], when
// [Limits.QueueMessages] responses are waiting to be drained, and then there will be no response.
func (c *Client) Send(r Request) error {
	if c.owed >= c.config.QueueMessages {
		return fmt.Errorf("%w: %d responses are waiting to be drained", ErrQueueFull, c.owed)
	}
	c.owed++
	c.tickets++
	if c.tape.replaying() {
		return nil
	}
	answer := Response{ID: r.ID, ticket: c.tickets}
	request, err := c.config.prepare(r)
	if err == nil && len(c.flying) >= c.config.Requests {
		err = fmt.Errorf("refused: too many requests: %d are in flight", len(c.flying))
	}
	if err != nil {
		answer.Error = err.Error()
		c.arrive(answer)
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), c.config.RequestTimeout)
	c.flying[answer.ticket] = cancel
	c.crew.start(func(all context.Context) {
		defer cancel()
		defer context.AfterFunc(all, cancel)()
		if err := c.config.fetch(c.http, request.WithContext(ctx), &answer); err != nil {
			answer.Error = fmt.Sprintf("%s %s: %v", request.Method, request.URL.Host, err)
		}
		c.arrive(answer)
	})
	return nil
}

func (c *Client) arrive(r Response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.arrived = append(c.arrived, r)
}

// Pump takes in the responses that have arrived since the last call.
func (c *Client) Pump() {
	c.pumped = append(c.pumped, c.tape.responses(func() []Response {
		c.mu.Lock()
		defer c.mu.Unlock()
		arrived := c.arrived
		c.arrived = nil
		return arrived
	})...)
}

// Drain returns the responses that have been pumped since the last call, in the order that they arrived.
func (c *Client) Drain() []Response {
	drained := c.pumped
	c.pumped, c.owed = nil, c.owed-len(drained)
	for _, r := range drained {
		delete(c.flying, r.ticket)
	}
	return drained
}

// Close cancels the requests in flight. Each still gets its response.
func (c *Client) Close() {
	for _, cancel := range c.flying {
		cancel()
	}
	if c.tape == nil { // an engine's clients share their sockets
		c.http.CloseIdleConnections()
	}
}

// Shutdown waits for the requests in flight and pumps their responses, for a program that is about to exit.
// If ctx ends first, it cancels them and returns the context's error. It does nothing in a browser,
// nor for a client from [System.NewClient], which the engine waits for as it closes.
func (c *Client) Shutdown(ctx context.Context) error {
	if c.tape != nil || inBrowser {
		return nil
	}
	err := c.crew.finish(ctx)
	c.Close()
	c.Pump()
	return err
}
