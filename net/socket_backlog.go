//go:build !js

package net

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// backlogWriteBytes is the most that is written at once, so that the watchdog sees a slow server make progress.
	backlogWriteBytes = 16 << 10
	// lastWordsTimeout is how long an ending connection has to write what is left, such as its close frame.
	lastWordsTimeout = time.Second
)

// backlog stands between the WebSocket library and the connection, and takes every write at once. The library ends a
// connection if a ping or a pong takes 5 s to write, as it would behind a large message, and reads nothing meanwhile.
// Whoever writes messages keeps the backlog short by calling flush.
type backlog struct {
	io.ReadWriteCloser // the connection

	mu      sync.Mutex
	changed sync.Cond
	waiting bytes.Buffer
	taken   uint64 // bytes from the library, in all
	written uint64 // bytes to the connection, in all
	closed  bool   // no more is taken
	err     error  // why no more can be written
}

func newBacklog() *backlog {
	b := &backlog{}
	b.changed.L = &b.mu
	return b
}

// backlogTransport puts a backlog on the connection that a handshake opens.
type backlogTransport struct {
	http.RoundTripper
	backlog *backlog
}

func (t backlogTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.RoundTripper.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if conn, upgraded := response.Body.(io.ReadWriteCloser); upgraded {
		t.backlog.ReadWriteCloser = conn
		response.Body = t.backlog
	}
	return response, nil
}

// Write never waits.
func (b *backlog) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return 0, net.ErrClosed
	}
	b.taken += uint64(len(data))
	b.changed.Broadcast()
	return b.waiting.Write(data)
}

// drain writes to the connection until that fails, or the backlog is closed and empty.
func (b *backlog) drain() {
	part := make([]byte, backlogWriteBytes)
	for {
		size := b.next(part)
		if size == 0 {
			return
		}
		written, err := b.ReadWriteCloser.Write(part[:size])
		b.mu.Lock()
		b.written += uint64(written)
		b.err = err
		b.changed.Broadcast()
		b.mu.Unlock()
		if err != nil {
			return
		}
	}
}

// next waits for bytes to write, and moves some into part. It returns how many, which is 0 if no more will come.
func (b *backlog) next(part []byte) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	for b.waiting.Len() == 0 && !b.closed {
		b.changed.Wait()
	}
	return copy(part, b.waiting.Next(len(part)))
}

// flush waits until all that has been taken so far is written.
func (b *backlog) flush() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for goal := b.taken; b.written < goal; {
		if b.err != nil {
			return b.err
		}
		b.changed.Wait()
	}
	return nil
}

// progress returns how many bytes have been written, and how many are left.
func (b *backlog) progress() (written, left uint64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.written, b.taken - b.written
}

// Close writes what is left, for at most lastWordsTimeout, and closes the connection. It may be called more than once.
func (b *backlog) Close() error {
	b.mu.Lock()
	b.closed = true
	b.changed.Broadcast()
	b.mu.Unlock()
	giveUp := time.AfterFunc(lastWordsTimeout, func() { _ = b.ReadWriteCloser.Close() })
	defer giveUp.Stop()
	_ = b.flush() // the connection ends either way
	return b.ReadWriteCloser.Close()
}
