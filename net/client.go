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
	config   *config      `keep:"-"`
	http     *http.Client `keep:"-"`
	workers  *workers     `keep:"-"`
	recorder *recorder    `keep:"-"` // nil with no engine
	traffic  *traffic     `keep:"-"`

	lastTicket int        // requests are numbered from 1, in the order that they are sent
	undrained  int        // requests whose responses have yet to be drained
	pumped     []Response // for the next Drain
}

// traffic is the requests that a client has really made. Snapshots rewind the client, but not this.
type traffic struct {
	lastTicket int
	awaited    map[int]bool               // the tickets whose responses have yet to be pumped
	inFlight   map[int]context.CancelFunc // by ticket, for those that were started and have yet to be drained

	mu      sync.Mutex
	arrived []Response // from the requests' goroutines, for the next Pump
}

// NewClient returns a client that needs no engine. In a game prefer [System.NewClient],
// which recordings can replay.
func NewClient(opts ...Option) *Client {
	c := configure(opts)
	return newClient(c, c.httpClient(), &workers{}, nil)
}

func newClient(c *config, client *http.Client, workers *workers, recorder *recorder) *Client {
	t := &traffic{awaited: map[int]bool{}, inFlight: map[int]context.CancelFunc{}}
	return &Client{config: c, http: client, workers: workers, recorder: recorder, traffic: t}
}

// httpClient returns a net/http client that follows the options.
func (c *config) httpClient() *http.Client {
	transport := c.roundTripper
	if transport == nil { // in a browser this uses fetch, as long as it is given no dialer
		transport = &http.Transport{
			Proxy:                  http.ProxyFromEnvironment,
			TLSClientConfig:        c.tls.Clone(),
			ForceAttemptHTTP2:      true,
			MaxIdleConnsPerHost:    c.Requests,
			IdleConnTimeout:        time.Minute,
			MaxResponseHeaderBytes: maxHeaderBytes,
		}
	}
	return &http.Client{Transport: transport, CheckRedirect: c.checkRedirect}
}

// Send starts a request, which gets exactly one response, even if it is malformed or too many are in flight.
// A request is in flight until its response is drained. The only error is [ErrQueueFull], when
// [Limits.QueueMessages] responses are waiting to be drained, and then there will be no response.
func (c *Client) Send(r Request) error {
	if c.undrained >= c.config.QueueMessages {
		return fmt.Errorf("%w: %d responses are waiting to be drained", ErrQueueFull, c.undrained)
	}
	c.undrained++
	c.lastTicket++
	if c.recorder.rerunning() {
		return nil
	}
	c.traffic.lastTicket = c.lastTicket
	c.traffic.awaited[c.lastTicket] = true
	if c.recorder.replaying() {
		return nil
	}
	response := Response{ID: r.ID, ticket: c.lastTicket}
	request, err := c.config.newHTTPRequest(r)
	if c.hasEngine() && c.recorder.host.Resuming() {
		err = errResuming
	}
	if err == nil && len(c.traffic.inFlight) >= c.config.Requests {
		err = fmt.Errorf("refused: too many requests: %d are in flight", len(c.traffic.inFlight))
	}
	if err != nil {
		response.Error = err.Error()
		c.traffic.addArrived(response)
		return nil
	}
	c.start(request, response)
	return nil
}

// start makes a request in the background, and then fills in its response and queues that for Pump.
func (c *Client) start(request *http.Request, response Response) {
	ctx, cancel := context.WithTimeout(context.Background(), c.config.RequestTimeout)
	c.traffic.inFlight[response.ticket] = cancel
	client := *c // a restore may write to c while the request runs
	c.workers.start(func(workersCtx context.Context) {
		defer cancel()
		stopWatching := context.AfterFunc(workersCtx, cancel)
		defer stopWatching()
		if err := client.config.fetch(client.http, request.WithContext(ctx), &response); err != nil {
			response.Error = fmt.Sprintf("%s %s: %v", request.Method, request.URL.Host, err)
		}
		client.traffic.addArrived(response)
	})
}

func (t *traffic) addArrived(r Response) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.arrived = append(t.arrived, r)
}

func (t *traffic) takeArrived() []Response {
	t.mu.Lock()
	defer t.mu.Unlock()
	arrived := t.arrived
	t.arrived = nil
	return arrived
}

// Pump takes in the responses that have arrived since the last call.
func (c *Client) Pump() {
	arrived := c.recorder.recordResponses(c.traffic.takeArrived)
	for _, r := range arrived {
		delete(c.traffic.awaited, r.ticket)
	}
	c.pumped = append(c.pumped, arrived...)
}

// Drain returns the responses that have been pumped since the last call, in the order that they arrived.
func (c *Client) Drain() []Response {
	drained := c.pumped
	c.pumped = nil
	c.undrained -= len(drained)
	for _, r := range drained {
		delete(c.traffic.inFlight, r.ticket)
	}
	return drained
}

// Close cancels the requests in flight. Each still gets its response.
func (c *Client) Close() {
	if c.recorder.rerunning() {
		return
	}
	for _, cancel := range c.traffic.inFlight {
		cancel()
	}
	if !c.hasEngine() { // an engine's clients share their sockets
		c.http.CloseIdleConnections()
	}
}

// Shutdown waits for the requests in flight and pumps their responses, for a program that is about to exit.
// If ctx ends first, it cancels them and returns the context's error. It does nothing in a browser,
// nor for a client from [System.NewClient], which the engine waits for as it closes.
func (c *Client) Shutdown(ctx context.Context) error {
	if c.hasEngine() || inBrowser {
		return nil
	}
	err := c.workers.wait(ctx)
	c.Close()
	c.Pump()
	return err
}

func (c *Client) hasEngine() bool { return c.recorder != nil }
