package net_test

import (
	"context"
	"slices"
	"strconv"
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

// BenchmarkThroughput echoes messages through a Conn and through bare coder/websocket, turn about,
// and reports the ratio of their rates. Bare is at its fastest: it reads and writes at once, with no timeouts.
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

func echoBare(b *testing.B, url string, payload []byte, count int) time.Duration {
	ctx := context.Background()
	ws, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // Dial closes it
	must(b, err)
	defer func() { _ = ws.CloseNow() }()
	began := time.Now()
	go func() {
		for range count {
			_ = ws.Write(ctx, websocket.MessageBinary, payload)
		}
	}()
	for range count {
		if _, _, err := ws.Read(ctx); err != nil {
			b.Fatal(err)
		}
	}
	return time.Since(began)
}

func echoConn(b *testing.B, url string, payload []byte, count int) time.Duration {
	const window = 4000 // fits the queue
	c := connect(b, url)
	defer c.Close()
	await(b, c, net.Connected)
	began, sent, got := time.Now(), 0, 0
	until(b, c.Pump, func() bool {
		for got += len(c.Drain()); sent < min(count, got+window); sent++ {
			if err := c.SendBinary(payload); err != nil {
				b.Fatal(err)
			}
		}
		return got == count
	})
	return time.Since(began)
}
