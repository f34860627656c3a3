package roomtest

import (
	"net"
	"sync"
	"testing"

	"github.com/jengine-go/jengine/net/server"
)

// Listen returns a listener on loopback whose port stays the test's until that ends. Once it is closed it hangs up on whoever
// comes, so a client that outlives its server never dials a port that another program may have taken.
func Listen(t testing.TB) net.Listener {
	t.Helper()
	port, err := server.Listen(":0")
	if err != nil {
		t.Fatal(err)
	}
	l := &keptListener{Listener: port, accepted: make(chan net.Conn), closed: make(chan struct{})}
	var running sync.WaitGroup
	running.Go(l.passOn)
	t.Cleanup(func() {
		_ = l.Close() // it cannot fail
		if err := port.Close(); err != nil {
			t.Error(err)
		}
		running.Wait()
	})
	return l
}

type keptListener struct {
	net.Listener
	accepted chan net.Conn
	closed   chan struct{}
	closing  sync.Once
}

// passOn gives each connection to Accept, or hangs up on it, until the port is let go.
func (l *keptListener) passOn() {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return
		}
		select {
		case l.accepted <- conn:
		case <-l.closed:
			_ = conn.Close() // nothing has been written
		}
	}
}

func (l *keptListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.accepted:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *keptListener) Close() error {
	l.closing.Do(func() { close(l.closed) })
	return nil
}
