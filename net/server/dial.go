package server

import (
	"bytes"
	"sync"

	"github.com/jengine-go/jengine/net"
)

// maxUnheard is how many frames may wait for the server, on a line with no socket.
const maxUnheard = 1024

// Dial connects a client in this process, with no socket, whatever the URL. Give it to net.WithDialer. It suits tests, and a
// player who hosts.
func (s *Server) Dial(string) net.Transport {
	l := &localLine{events: []net.Event{{Kind: net.EventOpen}}, unheard: make(chan []byte, maxUnheard)}
	l.client = &client{server: s, line: l}
	s.admit(l.client)
	if !s.stepped { // a join may block, and a transport must not
		go l.hearAll()
	}
	return l
}

// localLine is both ends of a connection with no socket: the client's [net.Transport], and the server's line.
type localLine struct {
	client  *client
	unheard chan []byte

	mu     sync.Mutex
	events []net.Event
	bytes  int
	closed bool
}

func (l *localLine) hearAll() {
	for frame := range l.unheard {
		l.client.hear(frame)
	}
	l.client.hangUp()
}

// Send is the client's.
func (l *localLine) Send(m net.Message) error {
	l.mu.Lock()
	isHeardAtOnce := !l.closed && l.client.server.stepped
	var err error
	switch {
	case l.closed:
		err = net.ErrNotConnected
	case len(l.unheard) == maxUnheard:
		err = net.ErrQueueFull
	case !isHeardAtOnce:
		l.unheard <- bytes.Clone(m.Data)
	}
	l.mu.Unlock()
	if isHeardAtOnce {
		l.client.hear(bytes.Clone(m.Data))
	}
	return err
}

// Poll is the client's.
func (l *localLine) Poll() []net.Event {
	l.mu.Lock()
	defer l.mu.Unlock()
	events := l.events
	l.events = nil
	l.bytes = 0
	return events
}

// Close is the client's.
func (l *localLine) Close() { l.close() }

func (l *localLine) send(frame []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.closed {
		l.events = append(l.events, net.Event{Kind: net.EventMessage, Message: net.Message{Data: frame, Binary: true}})
		l.bytes += len(frame)
	}
}

func (l *localLine) backlog() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.bytes
}

func (l *localLine) close() {
	l.mu.Lock()
	wasOpen := !l.closed
	if wasOpen {
		l.closed = true
		l.events = append(l.events, net.Event{Kind: net.EventClose})
		close(l.unheard)
	}
	l.mu.Unlock()
	if wasOpen && l.client.server.stepped {
		l.client.hangUp()
	}
}
