package server

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// helloTime is how long a new connection may take to say what it wants.
	helloTime = 5 * time.Second
	// closeTime is how long a connection's last frames may take.
	closeTime = 2 * time.Second
	// frameOverhead is more than a frame adds to a message.
	frameOverhead = 128
)

// serveSocket runs one WebSocket until it ends. This goroutine reads it, and another writes.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: s.origins})
	if err != nil { // it has answered the request
		s.counts.refusals.Add(1)
		return
	}
	ctx, cut := context.WithCancel(context.Background())
	defer cut()
	out := &socketLine{wake: make(chan struct{}, 1), cut: cut}
	c := &client{server: s, line: out, request: r}
	s.admit(c)
	defer c.hangUp()
	defer func() { _ = conn.CloseNow() }() // it is closed either way
	conn.SetReadLimit(int64(max(wire.MaxHelloBytes, s.limits.MessageBytes) + frameOverhead))
	go out.writeTo(conn)

	silent := time.AfterFunc(helloTime, func() { c.dismiss(wire.Byef(wire.OverLimit, "the client has said nothing for %v", helloTime)) })
	defer silent.Stop()
	for {
		_, frame, err := conn.Read(ctx)
		if errors.Is(err, websocket.ErrMessageTooBig) { // the socket has said so as it closed
			c.expel(nil)
		}
		if err != nil {
			return
		}
		if !c.hasGreeted {
			silent.Stop()
		}
		c.hear(frame)
	}
}

// socketLine is the line of a WebSocket.
type socketLine struct {
	wake chan struct{}
	cut  context.CancelFunc // ends the read, which closes the socket

	mu     sync.Mutex
	frames [][]byte
	bytes  int // in frames, and in those being written
	closed bool
}

func (l *socketLine) send(frame []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.closed {
		l.frames = append(l.frames, frame)
		l.bytes += len(frame)
		l.wakeWriter()
	}
}

func (l *socketLine) backlog() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.bytes
}

func (l *socketLine) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.closed {
		l.closed = true
		l.wakeWriter()
		time.AfterFunc(closeTime, l.cut)
	}
}

func (l *socketLine) wakeWriter() {
	select {
	case l.wake <- struct{}{}:
	default: // it is to wake already
	}
}

// writeTo writes what is sent until the line is closed. A write needs no deadline: whoever finds the client too slow closes the line.
func (l *socketLine) writeTo(conn *websocket.Conn) {
	var frames [][]byte
	for range l.wake {
		var closed bool
		frames, closed = l.swap(frames)
		for _, frame := range frames {
			if conn.Write(context.Background(), websocket.MessageBinary, frame) != nil {
				l.cut()
				return
			}
			l.noteWritten(frame)
		}
		if closed {
			_ = conn.Close(websocket.StatusNormalClosure, "") // the reader learns how that went
			return
		}
	}
}

// swap takes the queued frames, and leaves the memory of those that have been written.
func (l *socketLine) swap(written [][]byte) (frames [][]byte, closed bool) {
	clear(written)
	l.mu.Lock()
	defer l.mu.Unlock()
	frames, l.frames = l.frames, written[:0]
	return frames, l.closed
}

func (l *socketLine) noteWritten(frame []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bytes -= len(frame)
}
