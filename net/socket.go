//go:build !js

package net

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
)

const (
	// fragmentBytes is the size of the pieces of a larger message. Pings and pongs can go between them.
	fragmentBytes = 128 << 10
	// unsentBytes is what the system is asked to hold of our writes. Left to itself it holds megabytes, which hides
	// a slow server's progress, and makes a ping or a pong wait behind them.
	unsentBytes = 128 << 10
	// maxBacklogForPong bounds what a server that pings and does not read can make us hold: further pings get no pong.
	maxBacklogForPong = 4 * fragmentBytes
)

// socket is the desktop's WebSocket. Its blocking calls all happen on goroutines of its own: a reader, a writer,
// the backlog's, a pinger and a watchdog. The game's goroutine only exchanges queues with them.
type socket struct {
	config     *config
	backlog    *backlog
	cancel     context.CancelFunc // cuts the connection, at any stage
	cancelDial context.CancelFunc // gives up the handshake, and does nothing to a connection that is open

	mu         sync.Mutex
	wakeReader sync.Cond // the reader waits on it for a Poll to make room
	wakeWriter sync.Cond // the writer waits on it for a Send
	pending    pendingEvents
	outgoing   queue
	closing    bool   // Close has been called
	final      *Event // the first reason that was found for the connection to end
	finished   bool   // the goroutines are done, and final has been added to pending

	// The watchdog reads these.
	reads         atomic.Uint64 // signs of life from the server: pings, pongs and parts of messages
	readerBlocked atomic.Bool   // the reader is waiting for a Poll
	writing       atomic.Bool   // the writer has something to write
}

// dialSocket starts to connect in the background, and returns at once.
func dialSocket(c *config, u *url.URL, workers *workers) (Transport, error) {
	connCtx, cancel := context.WithCancel(context.Background())
	dialCtx, cancelDial := context.WithTimeout(connCtx, c.ConnectTimeout)
	s := &socket{config: c, backlog: newBacklog(), cancel: cancel, cancelDial: cancelDial}
	s.wakeReader.L = &s.mu
	s.wakeWriter.L = &s.mu
	workers.start(func(workersCtx context.Context) {
		defer s.finish()
		stopWatching := context.AfterFunc(workersCtx, func() { s.abort(workersCtx.Err()) })
		defer stopWatching()
		ws, tcp, err := s.handshake(dialCtx, u)
		s.cancelDial()
		if err != nil {
			s.stop(errorEvent(fmt.Errorf("connecting to %s: %w", u.Host, err)))
			return
		}
		s.run(connCtx, ws, tcp)
	})
	return s, nil
}

// handshake opens the WebSocket. It also returns the TCP connection under it, because closing that is the one way
// to interrupt every call of the library.
func (s *socket) handshake(ctx context.Context, u *url.URL) (*websocket.Conn, net.Conn, error) {
	var tcp net.Conn
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { tcp = got.Conn }})
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: s.config.tls.Clone()}
	if transport.TLSClientConfig != nil {
		transport.TLSClientConfig.NextProtos = nil // HTTP/2 cannot be upgraded
	}
	defer transport.CloseIdleConnections()
	ws, response, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{ //nolint:bodyclose // Dial closes it
		HTTPClient:   &http.Client{Transport: backlogTransport{transport, s.backlog}, CheckRedirect: s.config.checkRedirect},
		HTTPHeader:   s.config.header,
		Subprotocols: s.config.subprotocols,
		OnPingReceived: func(context.Context, []byte) (sendPong bool) {
			s.reads.Add(1)
			_, left := s.backlog.progress()
			return left < maxBacklogForPong
		},
		OnPongReceived: func(context.Context, []byte) { s.reads.Add(1) },
	})
	if err != nil {
		return nil, nil, s.explainDialError(err, response)
	}
	if secure, ok := tcp.(*tls.Conn); ok {
		tcp = secure.NetConn()
	}
	if plain, ok := tcp.(*net.TCPConn); ok {
		limitUnsent(plain)
	}
	ws.SetReadLimit(int64(s.config.MessageBytes))
	return ws, tcp, nil
}

// explainDialError turns the library's error into one that a game can show. response is nil if no server answered.
func (s *socket) explainDialError(err error, response *http.Response) error {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return s.config.errSlowToOpen()
	case response != nil && response.StatusCode != http.StatusSwitchingProtocols:
		return fmt.Errorf("the server answered %s instead of opening a WebSocket", response.Status)
	default:
		return withoutURL(err)
	}
}

// run reports the connection as open, and carries its messages until it ends. The calling goroutine is the reader.
func (s *socket) run(ctx context.Context, ws *websocket.Conn, tcp net.Conn) {
	s.mu.Lock()
	s.pending.open = &Event{Kind: EventOpen, Subprotocol: ws.Subprotocol()}
	s.mu.Unlock()

	var others sync.WaitGroup
	others.Go(s.backlog.drain)
	others.Go(func() { s.writeLoop(ws) })
	others.Go(func() { s.pingLoop(ctx, ws) })
	others.Go(func() {
		err := s.watchdog(ctx)
		s.stop(errorEvent(err))
		_ = tcp.Close() // interrupts the reader and the writer
	})
	final := s.readLoop(ws)
	s.stop(final)
	_ = s.backlog.Close() // it may hold a close frame that says why
	s.cancel()
	others.Wait()
	_ = ws.CloseNow()
}

// stop records why the connection ends, unless that is known already, and wakes the reader and the writer to see it.
func (s *socket) stop(final Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.final == nil {
		s.final = &final
	}
	s.wakeReader.Signal()
	s.wakeWriter.Signal()
}

// abort implements backgroundTransport.
func (s *socket) abort(why error) {
	s.stop(errorEvent(why))
	s.cancel()
}

// finish runs when the goroutines are done. It counts what is still queued as unsent, and lets Poll see the final event.
func (s *socket) finish() {
	s.cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending.unsent += len(s.outgoing.take())
	s.pending.final = s.final
	s.finished = true
}

func (s *socket) Send(m Message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.finished {
		return ErrNotConnected
	}
	if !s.outgoing.push(m, &s.config.Limits) {
		return ErrQueueFull
	}
	s.wakeWriter.Signal()
	return nil
}

// Poll builds its list after it has released the lock, so as not to hold up the reader.
func (s *socket) Poll() []Event {
	s.mu.Lock()
	pending := s.pending
	s.pending = pendingEvents{}
	s.wakeReader.Signal()
	s.mu.Unlock()
	return pending.take()
}

// sendOnOpen implements backgroundTransport. The messages wait in the queue, as the writer starts after the handshake.
func (s *socket) sendOnOpen(messages []Message) {
	for _, m := range messages {
		if err := s.Send(m); err != nil {
			s.countUnsent(1)
		}
	}
}

func (s *socket) countUnsent(count int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending.unsent += count
}

// Close lets the writer send what is queued and then close the connection. A handshake that is under way goes on
// only if there is something to send.
func (s *socket) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closing = true
	s.pending.arrived = queue{}
	if len(s.outgoing.messages) == 0 {
		s.cancelDial()
	}
	s.wakeReader.Signal()
	s.wakeWriter.Signal()
}
