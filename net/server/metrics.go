//go:build !js

package server

import (
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// newMetricsHandler returns the server's metrics, with those of the process and of Go's runtime.
func newMetricsHandler(s *Server) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	gauge := func(name, help string, read func() int) {
		opts := prometheus.GaugeOpts{Namespace: "jengine", Name: name, Help: help}
		registry.MustRegister(prometheus.NewGaugeFunc(opts, func() float64 { return float64(read()) }))
	}
	counterOf := func(name, help string, read func() float64) {
		registry.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts{Namespace: "jengine", Name: name + "_total", Help: help}, read))
	}
	counter := func(name, help string, count *atomic.Uint64) {
		counterOf(name, help, func() float64 { return float64(count.Load()) })
	}

	gauge("rooms", "Rooms that are running.", func() int { return len(s.lobby.all()) })
	gauge("seats", "Seats that are taken or held, spectators' too.", func() int { return s.lobby.Status().Clients })
	gauge("connections", "Connections that are open.", func() int { return len(s.connected()) })
	c := &s.counts
	counter("rooms_opened", "Rooms that were opened.", &c.roomsOpened)
	counter("rooms_failed", "Rooms that could not start, broke or were stuck.", &c.roomsFailed)
	counter("room_errors", "Errors that rooms have logged.", &c.errorsReported)
	counter("desyncs", "Matches of rollback whose clients came to differ.", &c.desyncs)
	counter("joins", "Clients that took a seat.", &c.joins)
	counter("reconnections", "Clients that came back to their seats.", &c.returns)
	counter("refusals", "Connections that got no seat.", &c.refusals)
	counter("expulsions", "Clients that sent what is malformed, or broke a limit.", &c.expulsions)
	counter("messages_received", "Named messages from clients.", &c.messagesReceived)
	counter("messages_sent", "Named messages to clients.", &c.messagesSent)
	counter("received_bytes", "Bytes from clients, without WebSocket's own.", &c.bytesReceived)
	counter("sent_bytes", "Bytes to clients, without WebSocket's own.", &c.bytesSent)
	counter("patches_sent", "Patches that were sent.", &c.patchesSent)
	counter("patches_skipped", "Patches that a slow client went without.", &c.patchesSkipped)
	counter("ticks", "Ticks that rooms have run.", &c.ticks)
	counter("ticks_skipped", "Ticks that rooms were too slow to run.", &c.ticksSkipped)
	counterOf("tick_seconds", "Time that rooms have spent in ticks.", func() float64 { return time.Duration(c.tickNanos.Load()).Seconds() })
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}
