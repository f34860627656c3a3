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

// socket is a WebSocket whose blocking calls all happen on goroutines of its own.
type socket struct {
	config          *config
	cut, cancelDial context.CancelFunc

	mu      sync.Mutex
	room    sync.Cond // the reader waits on it for a Poll
	work    sync.Cond // the writer waits on it for a Send
	news    news
	out     queue
	closing bool   // Close has been called
	outcome *Event // the first reason for the end
	done    bool   // the outcome is in the news

	// The watchdog reads these.
	heard, written   atomic.Uint64
	waiting, writing atomic.Bool
}

func dialSocket(c *config, u *url.URL, crew *crew) (Transport, error) {
	s := &socket{config: c}
	s.room.L, s.work.L = &s.mu, &s.mu
	var life, dialing context.Context
	life, s.cut = context.WithCancel(context.Background())
	dialing, s.cancelDial = context.WithTimeout(life, c.ConnectTimeout)
	crew.start(func(ctx context.Context) {
		defer s.finish()
		defer context.AfterFunc(ctx, func() { s.abort(ctx.Err()) })()
		ws, wire, err := s.handshake(dialing, u)
		if s.cancelDial(); err != nil {
			s.stop(failure(fmt.Errorf("connecting to %s: %w", u.Host, err)))
			return
		}
		s.serve(life, ws, wire)
	})
	return s, nil
}

// handshake also returns the TCP connection. Closing that is the one way to interrupt every call of the library.
func (s *socket) handshake(ctx context.Context, u *url.URL) (*websocket.Conn, net.Conn, error) {
	var wire net.Conn
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { wire = got.Conn }})
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: s.config.tls.Clone()}
	if transport.TLSClientConfig != nil {
		transport.TLSClientConfig.NextProtos = nil // HTTP/2 cannot be upgraded
	}
	defer transport.CloseIdleConnections()
	ws, response, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{ //nolint:bodyclose // Dial closes it
		HTTPClient:     &http.Client{Transport: transport, CheckRedirect: s.config.checkRedirect},
		HTTPHeader:     s.config.header,
		Subprotocols:   s.config.subprotocols,
		OnPingReceived: func(context.Context, []byte) bool { s.heard.Add(1); return true },
		OnPongReceived: func(context.Context, []byte) { s.heard.Add(1) },
	})
	switch {
	case err == nil:
	case errors.Is(err, context.DeadlineExceeded):
		return nil, nil, s.config.errSlowToOpen()
	case response != nil && response.StatusCode != http.StatusSwitchingProtocols:
		return nil, nil, fmt.Errorf("the server answered %s instead of opening a WebSocket", response.Status)
	default:
		return nil, nil, withoutURL(err)
	}
	if secure, ok := wire.(*tls.Conn); ok {
		wire = secure.NetConn()
	}
	ws.SetReadLimit(int64(s.config.MessageBytes))
	return ws, wire, nil
}

func (s *socket) serve(ctx context.Context, ws *websocket.Conn, wire net.Conn) {
	s.mu.Lock()
	s.news.opening = &Event{Kind: EventOpen, Subprotocol: ws.Subprotocol()}
	s.mu.Unlock()

	var helpers sync.WaitGroup
	helpers.Go(func() { s.write(ws) })
	helpers.Go(func() { s.ping(ctx, ws) })
	helpers.Go(func() {
		s.stop(failure(s.watch(ctx)))
		_ = wire.Close()
	})
	s.stop(s.read(ws))
	s.cut()
	helpers.Wait()
	_ = ws.CloseNow()
}

// stop records why the connection ends, unless that is known already.
func (s *socket) stop(why Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.outcome == nil {
		s.outcome = &why
	}
	s.room.Signal()
	s.work.Signal()
}

func (s *socket) abort(why error) {
	s.stop(failure(why))
	s.cut()
}

func (s *socket) finish() {
	s.cut()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.news.unsent += len(s.out.take())
	s.news.ending, s.done = s.outcome, true
}

func (s *socket) Send(m Message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.done {
		return ErrNotConnected
	}
	if !s.out.push(m, &s.config.Limits) {
		return ErrQueueFull
	}
	s.work.Signal()
	return nil
}

func (s *socket) Poll() []Event {
	s.mu.Lock()
	taken := s.news
	s.news = news{}
	s.room.Signal()
	s.mu.Unlock()
	return taken.take()
}

func (s *socket) sendOnOpen(messages []Message) {
	for _, m := range messages {
		if s.Send(m) != nil {
			s.lose(1)
		}
	}
}

func (s *socket) lose(unsent int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.news.unsent += unsent
}

func (s *socket) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closing, s.news.arrived = true, queue{}
	if len(s.out.messages) == 0 {
		s.cancelDial()
	}
	s.room.Signal()
	s.work.Signal()
}
