//go:build !js

package net

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// beats is how many pings, and looks by the watchdog, make up a PeerTimeout.
const beats = 4

// read delivers messages until the connection ends, and returns why it did.
func (s *socket) read(ws *websocket.Conn) Event {
	var buffer bytes.Buffer
	body := &progress{count: &s.heard}
	for {
		kind, r, err := ws.Reader(context.Background())
		if err == nil {
			buffer.Reset()
			body.Reader = r
			_, err = buffer.ReadFrom(body)
		}
		if err == nil {
			s.deliver(Message{bytes.Clone(buffer.Bytes()), kind == websocket.MessageBinary})
			continue
		}
		if closed, ok := errors.AsType[websocket.CloseError](err); ok {
			return closure(int(closed.Code), closed.Reason)
		}
		if errors.Is(err, websocket.ErrMessageTooBig) {
			return failure(s.config.errMessageSize())
		}
		return failure(fmt.Errorf("the connection was lost: %w", err))
	}
}

// progress counts reads, so that a large message on a slow line shows that the server is alive.
type progress struct {
	io.Reader
	count *atomic.Uint64
}

func (p *progress) Read(into []byte) (int, error) {
	p.count.Add(1)
	return p.Reader.Read(into)
}

// deliver waits while the queue is full. TCP then slows the server down, and nothing is lost.
func (s *socket) deliver(m Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.closing && !s.news.arrived.push(m, &s.config.Limits) {
		if s.outcome != nil {
			s.news.dropped++
			return
		}
		s.waiting.Store(true)
		s.room.Wait()
		s.waiting.Store(false)
	}
}

// write sends until the end. It leaves a failure for the reader to explain, which may yet find a close frame.
func (s *socket) write(ws *websocket.Conn) {
	defer s.writing.Store(false)
	for {
		batch, stopped := s.nextBatch()
		if stopped {
			return
		}
		s.writing.Store(true)
		if len(batch) == 0 {
			_ = ws.Close(websocket.StatusNormalClosure, "")
			return
		}
		for i, m := range batch {
			kind := websocket.MessageText
			if m.Binary {
				kind = websocket.MessageBinary
			}
			if ws.Write(context.Background(), kind, m.Data) != nil {
				s.lose(len(batch) - i)
				return
			}
			s.written.Add(1)
		}
		s.writing.Store(false)
	}
}

// nextBatch waits for messages. There are none once the socket is closing and all are sent.
func (s *socket) nextBatch() (batch []Message, stopped bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.out.messages) == 0 && !s.closing && s.outcome == nil {
		s.work.Wait()
	}
	if s.outcome != nil {
		return nil, true
	}
	return s.out.take(), false
}

func (s *socket) beat() *time.Ticker {
	return time.NewTicker(max(s.config.PeerTimeout/beats, time.Millisecond))
}

// ping gives a quiet server something to answer. The watchdog does the judging.
func (s *socket) ping(ctx context.Context, ws *websocket.Conn) {
	ticker := s.beat()
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			_ = ws.Ping(ctx)
		}
	}
}

// watch returns when the server has stopped answering or reading, or ctx ends. It counts beats rather than
// reading the clock, so a program that was suspended does not blame the server.
func (s *socket) watch(ctx context.Context) error {
	ticker := s.beat()
	defer ticker.Stop()
	var heard, written uint64
	for silent, stalled := 0, 0; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
		}
		silent, stalled = silent+1, stalled+1
		// While the reader waits for the game, it cannot hear the server, which may be waiting for us in turn.
		waiting := s.waiting.Load()
		if now := s.written.Load(); now != written || waiting || !s.writing.Load() {
			written, stalled = now, 0
		}
		// A ping cannot pass a write that is stuck, which is counted above.
		if now := s.heard.Load(); now != heard || waiting || stalled > 0 {
			heard, silent = now, 0
		}
		if stalled >= beats {
			return s.config.errStalled()
		}
		if silent >= beats {
			return fmt.Errorf("%w: the server has answered no ping for %v", ErrTimeout, s.config.PeerTimeout)
		}
	}
}
