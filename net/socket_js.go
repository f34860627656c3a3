package net

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"syscall/js"
	"time"
)

// abnormalClosure is the code that a browser gives when the server sent none.
const abnormalClosure = 1006

// socket is the browser's WebSocket. coder/websocket's wrapper of it is of no use here: it buffers without
// bound, and when the server closes it loses both the unread messages and the reason.
//
// A page has one thread, and nothing here yields, so there is no lock.
type socket struct {
	limits   *Limits
	host     string
	ws       js.Value
	handlers map[string]js.Func // by the property that holds each, such as "onopen"; empty after Close
	pending  pendingEvents
	open     bool

	// The browser tells only how many bytes it has yet to write. These turn that into a count of messages.
	bufferedSizes []int     // of the messages that the browser has yet to write, oldest first
	bufferedBytes int       // their sum
	bytesLeft     int       // how much of them it had yet to write at the last look
	lastProgress  time.Time // when bytes were last written, or added to an empty buffer
}

// dialSocket starts to connect, and returns at once. It needs no goroutine: the browser calls the handlers.
func dialSocket(c *config, u *url.URL, _ *workers) (Transport, error) {
	s := &socket{limits: &c.Limits, host: u.Host, handlers: map[string]js.Func{}}
	u.Scheme = strings.Replace(u.Scheme, "http", "ws", 1)
	u.Fragment = "" // a browser refuses a WebSocket URL that has one
	protocols := js.Global().Get("Array").New()
	for _, name := range c.subprotocols {
		protocols.Call("push", name)
	}
	err := try(func() { s.ws = js.Global().Get("WebSocket").New(u.String(), protocols) })
	if err != nil {
		return nil, fmt.Errorf("connecting to %s: %w", u.Host, err)
	}
	s.ws.Set("binaryType", "arraybuffer")
	s.setHandler("onopen", s.onOpen)
	s.setHandler("onmessage", s.onMessage)
	s.setHandler("onclose", s.onClose)
	return s, nil
}

func (s *socket) setHandler(name string, handle func(event js.Value)) {
	s.handlers[name] = js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	s.ws.Set(name, s.handlers[name])
}

func (s *socket) isClosed() bool { return len(s.handlers) == 0 }

func (s *socket) onOpen(js.Value) {
	s.open = true
	s.pending.open = &Event{Kind: EventOpen, Subprotocol: s.ws.Get("protocol").String()}
}

func (s *socket) onMessage(event js.Value) {
	m, err := messageFromJS(event.Get("data"))
	if err != nil {
		s.end(errorEvent(err))
		return
	}
	if len(m.Data) > s.limits.MessageBytes {
		s.end(errorEvent(s.limits.errMessageSize()))
		return
	}
	if !s.pending.arrived.push(m, s.limits) { // a page cannot slow the server down
		s.pending.dropped++
	}
}

func (s *socket) onClose(event js.Value) {
	switch code := event.Get("code").Int(); {
	case !s.open:
		s.end(errorEvent(fmt.Errorf("connecting to %s: it failed, and a browser says why only in its console", s.host)))
	case code == abnormalClosure:
		s.end(errorEvent(errors.New("the connection was lost")))
	default:
		s.end(closeEvent(code, event.Get("reason").String()))
	}
}

// end counts what the browser has not written as unsent, queues the final event, and closes the socket.
func (s *socket) end(final Event) {
	s.forgetWritten()
	s.pending.unsent += len(s.bufferedSizes)
	s.pending.final = &final
	s.Close()
}

// forgetWritten removes from bufferedSizes the messages that the browser has written in full. A part of one is progress too.
func (s *socket) forgetWritten() {
	bytesLeft := s.ws.Get("bufferedAmount").Int()
	if bytesLeft < s.bytesLeft {
		s.lastProgress = time.Now()
	}
	s.bytesLeft = bytesLeft
	for len(s.bufferedSizes) > 0 && s.bufferedBytes-s.bufferedSizes[0] >= bytesLeft {
		s.bufferedBytes -= s.bufferedSizes[0]
		s.bufferedSizes = s.bufferedSizes[1:]
	}
}

func (s *socket) Send(m Message) error {
	if s.isClosed() {
		return ErrNotConnected
	}
	s.forgetWritten()
	if !s.limits.fits(len(s.bufferedSizes), s.bufferedBytes, len(m.Data)) {
		return ErrQueueFull
	}
	if err := try(func() { s.ws.Call("send", messageToJS(m)) }); err != nil {
		return err
	}
	if len(s.bufferedSizes) == 0 {
		s.lastProgress = time.Now()
	}
	s.bufferedSizes = append(s.bufferedSizes, len(m.Data))
	s.bufferedBytes += len(m.Data)
	s.bytesLeft += len(m.Data)
	return nil
}

// Poll also fails the connection if the browser has been unable to write anything for a PeerTimeout.
func (s *socket) Poll() []Event {
	if !s.isClosed() && len(s.bufferedSizes) > 0 {
		s.forgetWritten()
		if time.Since(s.lastProgress) > s.limits.PeerTimeout {
			s.end(errorEvent(s.limits.errStalled()))
		}
	}
	return s.pending.take()
}

// Close leaves the browser to send what it has buffered.
func (s *socket) Close() {
	for name, handler := range s.handlers {
		s.ws.Set(name, js.Null())
		handler.Release()
	}
	clear(s.handlers)
	s.ws.Call("close", normalClosure)
}
