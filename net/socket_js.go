package net

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"syscall/js"
	"time"
)

// abnormalClose is the code that a browser gives when the server sent none.
const abnormalClose = 1006

// socket is the browser's WebSocket. coder/websocket's wrapper of it is of no use here: it buffers without
// bound, and when the server closes it loses both the unread messages and the reason.
//
// A page has one thread, and nothing here yields, so there is no lock.
type socket struct {
	limits   *Limits
	host     string
	ws       js.Value
	handlers map[string]js.Func
	news     news
	open     bool

	unwritten []int // sizes of the messages that the browser still buffers, oldest first
	buffered  int   // their sum
	moved     time.Time
}

func dialSocket(c *config, u *url.URL, _ *crew) (Transport, error) {
	s := &socket{limits: &c.Limits, host: u.Host, handlers: map[string]js.Func{}}
	u.Scheme, u.Fragment = strings.Replace(u.Scheme, "http", "ws", 1), ""
	protocols := js.Global().Get("Array").New()
	for _, name := range c.subprotocols {
		protocols.Call("push", name)
	}
	if err := try(func() { s.ws = js.Global().Get("WebSocket").New(u.String(), protocols) }); err != nil {
		return nil, fmt.Errorf("connecting to %s: %w", u.Host, err)
	}
	s.ws.Set("binaryType", "arraybuffer")
	s.on("onopen", func(js.Value) {
		s.open, s.news.opening = true, &Event{Kind: EventOpen, Subprotocol: s.ws.Get("protocol").String()}
	})
	s.on("onmessage", s.received)
	s.on("onclose", s.closed)
	return s, nil
}

func (s *socket) on(name string, handle func(event js.Value)) {
	s.handlers[name] = js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	s.ws.Set(name, s.handlers[name])
}

func (s *socket) received(event js.Value) {
	switch m, err := fromJS(event.Get("data")); {
	case err != nil:
		s.end(failure(err))
	case len(m.Data) > s.limits.MessageBytes:
		s.end(failure(s.limits.errMessageSize()))
	case !s.news.arrived.push(m, s.limits): // a page cannot slow the server down
		s.news.dropped++
	}
}

func (s *socket) closed(event js.Value) {
	switch code := event.Get("code").Int(); {
	case !s.open:
		s.end(failure(fmt.Errorf("connecting to %s: it failed, and a browser says why only in its console", s.host)))
	case code == abnormalClose:
		s.end(failure(errors.New("the connection was lost")))
	default:
		s.end(closure(code, event.Get("reason").String()))
	}
}

func (s *socket) end(final Event) {
	s.settle()
	s.news.unsent, s.news.ending = s.news.unsent+len(s.unwritten), &final
	s.Close()
}

// settle forgets the messages that the browser has written.
func (s *socket) settle() {
	left := s.ws.Get("bufferedAmount").Int()
	for len(s.unwritten) > 0 && s.buffered-s.unwritten[0] >= left {
		s.buffered, s.unwritten, s.moved = s.buffered-s.unwritten[0], s.unwritten[1:], time.Now()
	}
}

func (s *socket) Send(m Message) error {
	if len(s.handlers) == 0 {
		return ErrNotConnected
	}
	if s.settle(); !s.limits.fits(len(s.unwritten), s.buffered, len(m.Data)) {
		return ErrQueueFull
	}
	if err := try(func() { s.ws.Call("send", toJS(m)) }); err != nil {
		return err
	}
	if len(s.unwritten) == 0 {
		s.moved = time.Now()
	}
	s.unwritten, s.buffered = append(s.unwritten, len(m.Data)), s.buffered+len(m.Data)
	return nil
}

func (s *socket) Poll() []Event {
	if len(s.handlers) > 0 && len(s.unwritten) > 0 {
		if s.settle(); time.Since(s.moved) > s.limits.PeerTimeout {
			s.end(failure(s.limits.errStalled()))
		}
	}
	return s.news.take()
}

// Close leaves the browser to send what it has buffered.
func (s *socket) Close() {
	for name, handler := range s.handlers {
		s.ws.Set(name, js.Null())
		handler.Release()
	}
	clear(s.handlers)
	s.ws.Call("close", 1000)
}
