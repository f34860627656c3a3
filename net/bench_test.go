package net_test

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/jengine-go/jengine/net"
)

// BenchmarkClients has 200 clients each send 20 messages a second to an echo server for 3 s, all pumped by
// one loop at 60 frames a second. It fails if any message is lost or out of order.
func BenchmarkClients(b *testing.B) {
	const clients, each, framesApart = 200, 60, 3
	url := serve(b, echo)
	for b.Loop() {
		conns, got := make([]*net.Conn, clients), make([]int, clients)
		for i := range conns {
			conns[i] = connect(b, url)
			await(b, conns[i], net.Connected)
		}
		ticker, began := time.NewTicker(time.Second/60), time.Now()
		var busy, sending time.Duration
		frame := 0
		for ; slices.Min(got) < each; frame++ {
			if <-ticker.C; frame > 10*each*framesApart {
				b.Fatalf("a client has had only %d of its %d messages", slices.Min(got), each)
			}
			frameBegan := time.Now()
			for i, c := range conns {
				c.Pump()
				for _, m := range c.Drain() {
					same(b, "message", m.String(), strconv.Itoa(i*each+got[i]))
					got[i]++
				}
				if turn := frame / framesApart; frame%framesApart == i%framesApart && turn < each {
					must(b, c.Send(strconv.Itoa(i*each+turn)))
					sending = time.Since(began)
				}
			}
			busy += time.Since(frameBegan)
		}
		ticker.Stop()
		lost := 0
		for _, c := range conns {
			must(b, c.Shutdown(b.Context()))
			lost += c.Dropped() + c.Unsent()
		}
		same(b, "lost", lost, 0)
		b.ReportMetric(float64(lost), "lost")
		b.ReportMetric(each/sending.Seconds(), "msg/s/client")
		b.ReportMetric(float64(busy.Microseconds())/float64(frame), "µs/frame")
	}
}

// BenchmarkThroughput echoes messages through a Conn and through bare coder/websocket, turn about, and reports the
// ratio of their rates. One loop, timeEchoes, paces both sides, and both copy each message once on its way out and
// once on its way in. The bare side has no limits, pings or timeouts. The echo server runs in this process, so its
// work is in both times, and draws the ratio toward 1.
func BenchmarkThroughput(b *testing.B) {
	for _, size := range []int{64, 4096} {
		b.Run(strconv.Itoa(size)+"B", func(b *testing.B) {
			const count = 10_000
			url, payload := serve(b, echo), make([]byte, size)
			var bare, ours time.Duration
			for b.Loop() {
				bare += echoBare(b, url, payload, count)
				ours += echoConn(b, url, payload, count)
			}
			b.ReportMetric(float64(b.N*count)/ours.Seconds(), "msg/s")
			b.ReportMetric(bare.Seconds()/ours.Seconds(), "×bare")
		})
	}
}

// echoWindow is the most messages that either side may have sent and not yet had back. It fits a Conn's queues.
const echoWindow = 4000

// timeEchoes returns how long it takes to send count messages and have them back. Like a game loop, it takes what has
// arrived, sends until the window is full, and sleeps. drain returns how many have arrived since its last call.
func timeEchoes(b *testing.B, count int, send func(), drain func() int) time.Duration {
	sent, received := 0, 0
	step := func() {
		received += drain()
		for sent < min(count, received+echoWindow) {
			send()
			sent++
		}
	}
	began := time.Now()
	until(b, step, func() bool { return received == count })
	return time.Since(began)
}

func echoConn(b *testing.B, url string, payload []byte, count int) time.Duration {
	c := connect(b, url)
	defer c.Close()
	await(b, c, net.Connected)
	send := func() {
		if err := c.SendBinary(payload); err != nil {
			b.Fatal(err)
		}
	}
	drain := func() int {
		c.Pump()
		return len(c.Drain())
	}
	return timeEchoes(b, count, send, drain)
}

// echoBare uses the least that keeps the library's blocking calls out of a game loop: a goroutine and a channel each way.
func echoBare(b *testing.B, url string, payload []byte, count int) time.Duration {
	ws, _, err := websocket.Dial(context.Background(), url, nil) //nolint:bodyclose // Dial closes it
	must(b, err)
	outgoing := make(chan []byte, echoWindow)
	arrived := make(chan []byte, echoWindow)
	var loops sync.WaitGroup
	loops.Go(func() { writeBare(ws, outgoing) })
	loops.Go(func() { readBare(b, ws, count, arrived) })
	defer func() {
		close(outgoing)
		_ = ws.CloseNow()
		loops.Wait()
	}()
	send := func() { outgoing <- bytes.Clone(payload) }
	drain := func() int {
		waiting := len(arrived)
		for range waiting {
			<-arrived
		}
		return waiting
	}
	return timeEchoes(b, count, send, drain)
}

// writeBare leaves a broken connection for readBare to report.
func writeBare(ws *websocket.Conn, outgoing <-chan []byte) {
	for data := range outgoing {
		if err := ws.Write(context.Background(), websocket.MessageBinary, data); err != nil {
			return
		}
	}
}

// readBare reads through one buffer, as a Conn does. The library's Read would grow a new one for every message.
func readBare(b *testing.B, ws *websocket.Conn, count int, arrived chan<- []byte) {
	var buffer bytes.Buffer
	for range count {
		_, reader, err := ws.Reader(context.Background())
		if err != nil {
			b.Errorf("waiting for a message: %v", err)
			return
		}
		buffer.Reset()
		if _, err := buffer.ReadFrom(reader); err != nil {
			b.Errorf("reading a message: %v", err)
			return
		}
		arrived <- bytes.Clone(buffer.Bytes())
	}
}
