package net_test

import (
	"context"
	"io"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/jengine-go/jengine/net"
)

// The WebSocket library allows a ping or a pong five seconds to be written, and that cannot be changed. So this test has
// to outlast them.
func TestPingsDoNotEndABusyConnection(t *testing.T) {
	t.Parallel()
	const size = 8 << 20
	c := connect(t, serve(t, func(ctx context.Context, ws *websocket.Conn) {
		time.Sleep(200 * time.Millisecond) // for the client's write to fill the buffers
		ponged := make(chan error, 1)
		go func() { ponged <- ws.Ping(ctx) }()
		time.Sleep(100 * time.Millisecond)
		_ = ws.Write(ctx, websocket.MessageText, []byte("after the ping"))
		time.Sleep(5200 * time.Millisecond)
		_, data, _ := ws.Read(ctx)
		ctx = ws.CloseRead(ctx)
		if len(data) == size && <-ponged == nil {
			_ = ws.Write(ctx, websocket.MessageText, []byte("all of it, and a pong"))
		}
		<-ctx.Done()
	}), net.WithLimits(net.Limits{PeerTimeout: time.Minute}))
	must(t, c.SendBinary(make([]byte, size)))
	lists(t, "messages", texts(collect(t, c, 2)), "after the ping", "all of it, and a pong")
}

// sip reads a message slowly for a while and then quickly, and returns its size. It keeps to its rate on a busy machine too.
func sip(ctx context.Context, ws *websocket.Conn, bytesPerSecond float64, slowFor time.Duration) (size int64) {
	_, message, err := ws.Reader(ctx)
	if err != nil {
		return 0
	}
	for start := time.Now(); time.Since(start) < slowFor; time.Sleep(10 * time.Millisecond) {
		due := int64(time.Since(start).Seconds() * bytesPerSecond)
		read, _ := io.CopyN(io.Discard, message, due-size)
		size += read
	}
	rest, _ := io.Copy(io.Discard, message)
	return size + rest
}

func TestASlowReaderIsNotStalled(t *testing.T) {
	t.Parallel()
	// The smaller message would fit in the buffer that the system gives a socket by default, and hold up the pings there.
	for _, size := range []int64{3 << 20, 8 << 20} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			c := connect(t, serve(t, func(ctx context.Context, ws *websocket.Conn) {
				if sip(ctx, ws, 1<<19, 4*time.Second) == size {
					_ = ws.Write(ctx, websocket.MessageText, []byte("all of it"))
				}
				listen(ctx, ws)
			}), net.WithLimits(net.Limits{PeerTimeout: 2 * time.Second}))
			must(t, c.SendBinary(make([]byte, size)))
			lists(t, "answer", texts(collect(t, c, 1)), "all of it")
			same(t, "unsent", c.Unsent(), 0)
		})
	}
}

func TestAPongOvertakesALargeMessage(t *testing.T) {
	const size = 24 << 20
	ponged := make(chan bool, 1)
	c := connect(t, serve(t, func(ctx context.Context, ws *websocket.Conn) {
		_, message, err := ws.Reader(ctx)
		if err != nil {
			return
		}
		answer := make(chan error, 1)
		go func() { answer <- ws.Ping(ctx) }()
		for err == nil && len(answer) == 0 {
			time.Sleep(5 * time.Millisecond)
			_, err = io.CopyN(io.Discard, message, 64<<10)
		}
		ponged <- err == nil && <-answer == nil
	}))
	must(t, c.SendBinary(make([]byte, size)))
	await(t, c, net.Connected)
	same(t, "the pong came before the message's end", take(t, ponged), true)
}

func TestTheServerHearsWhyTheClientLeft(t *testing.T) {
	ends := make(chan error, 1)
	failsWith(t, connect(t, serve(t, func(ctx context.Context, ws *websocket.Conn) {
		_ = ws.Write(ctx, websocket.MessageText, []byte("more than ten bytes"))
		_, _, err := ws.Read(ctx)
		ends <- err
	}), net.WithLimits(net.Limits{MessageBytes: 10})), net.ErrTooLarge)
	same(t, "code", websocket.CloseStatus(take(t, ends)), websocket.StatusMessageTooBig)

	await(t, connect(t, serve(t, func(_ context.Context, ws *websocket.Conn) { ends <- ws.Close(4001, "") })), net.Closed)
	same(t, "the closing handshake", take(t, ends), nil)
}
