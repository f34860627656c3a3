//go:build !js

package net

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/coder/websocket"
)

// readLoop delivers messages until the connection ends, and returns the event that says why it did.
func (s *socket) readLoop(ws *websocket.Conn) Event {
	var buffer bytes.Buffer
	body := &countingReader{count: &s.reads}
	for {
		kind, reader, err := ws.Reader(context.Background())
		if err != nil {
			return s.eventForReadError(err)
		}
		buffer.Reset()
		body.Reader = reader
		if _, err := buffer.ReadFrom(body); err != nil {
			return s.eventForReadError(err)
		}
		s.deliver(Message{Data: bytes.Clone(buffer.Bytes()), Binary: kind == websocket.MessageBinary})
	}
}

func (s *socket) eventForReadError(err error) Event {
	if closed, ok := errors.AsType[websocket.CloseError](err); ok {
		return closeEvent(int(closed.Code), closed.Reason)
	}
	if errors.Is(err, websocket.ErrMessageTooBig) {
		return errorEvent(s.config.errMessageSize())
	}
	return errorEvent(fmt.Errorf("the connection was lost: %w", err))
}

// countingReader counts reads, so that the watchdog sees that the server is alive while a large message arrives slowly.
type countingReader struct {
	io.Reader
	count *atomic.Uint64
}

func (r *countingReader) Read(into []byte) (int, error) {
	r.count.Add(1)
	return r.Reader.Read(into)
}

// deliver queues a message for Poll. It waits while the queue is full: TCP then slows the server down, and nothing
// is lost. After Close, messages are discarded.
func (s *socket) deliver(m Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.closing {
		if s.pending.arrived.push(m, &s.config.Limits) {
			return
		}
		if s.final != nil { // the connection is ending, and must not wait for a Poll
			s.pending.dropped++
			return
		}
		s.readerBlocked.Store(true)
		s.wakeReader.Wait()
		s.readerBlocked.Store(false)
	}
}

// writeLoop sends messages until the connection ends. If a write fails it only counts what was unsent: the reader
// says why the connection ended, since it may yet find the server's close frame.
func (s *socket) writeLoop(ws *websocket.Conn) {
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
		if sent := s.writeBatch(ws, batch); sent < len(batch) {
			s.countUnsent(len(batch) - sent)
			return
		}
		s.writing.Store(false)
	}
}

// writeBatch returns how many of the messages the connection is known to have taken. Small ones go several at a time.
func (s *socket) writeBatch(ws *websocket.Conn, batch []Message) (sent int) {
	unflushedBytes := 0
	for i, m := range batch {
		if err := s.write(ws, m); err != nil {
			return sent
		}
		unflushedBytes += len(m.Data)
		if unflushedBytes < backlogWriteBytes && i < len(batch)-1 {
			continue
		}
		if err := s.backlog.flush(); err != nil {
			return sent
		}
		unflushedBytes = 0
		sent = i + 1
	}
	return sent
}

func (s *socket) write(ws *websocket.Conn, m Message) error {
	kind := websocket.MessageText
	if m.Binary {
		kind = websocket.MessageBinary
	}
	if len(m.Data) > fragmentBytes {
		return s.writeFragments(ws, kind, m.Data)
	}
	return ws.Write(context.Background(), kind, m.Data)
}

func (s *socket) writeFragments(ws *websocket.Conn, kind websocket.MessageType, data []byte) error {
	message, err := ws.Writer(context.Background(), kind)
	if err != nil {
		return err
	}
	for fragment := range slices.Chunk(data, fragmentBytes) {
		if _, err := message.Write(fragment); err != nil {
			return err
		}
		if err := s.backlog.flush(); err != nil {
			return err
		}
	}
	return message.Close()
}

// nextBatch waits for messages to send. An empty batch means that Close has been called and all are sent.
func (s *socket) nextBatch() (batch []Message, stopped bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.outgoing.messages) == 0 && !s.closing && s.final == nil {
		s.wakeWriter.Wait()
	}
	if s.final != nil {
		return nil, true
	}
	return s.outgoing.take(), false
}
