package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path"
	"strings"
	"time"
)

// ServeHTTP takes a client's WebSocket at any path, and plain requests for health, metrics and rooms.
// It tells those by the path's last part, so it can be mounted anywhere:
//
//	health    200, or 503 once the server is draining
//	metrics   for Prometheus
//	rooms     [Server.Rooms] as JSON
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		s.serveSocket(w, r)
		return
	}
	switch path.Base(r.URL.Path) {
	case "health":
		s.serveHealth(w)
	case "metrics":
		s.metrics.ServeHTTP(w, r)
	case "rooms":
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(s.Rooms()) // only a client that has gone can fail it
	default:
		w.Header().Set("Upgrade", "websocket")
		http.Error(w, "this is a game's server: join it with Online.join", http.StatusUpgradeRequired)
	}
}

func (s *Server) serveHealth(w http.ResponseWriter) {
	if s.lobby.isDraining() {
		http.Error(w, "draining", http.StatusServiceUnavailable)
		return
	}
	_, _ = fmt.Fprintln(w, "ok") // only a client that has gone can fail it
}

// Listen listens on a host and port, and with no host, as in ":2567", for this machine alone. "0.0.0.0:2567" lets others in.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("%q is not a host and port, such as 127.0.0.1:2567", address)
	}
	return net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
}

// Serve answers a listener's requests until ctx ends, and then shuts the server down. Rooms have [Limits].Drain for that, and then it
// closes the listener. Requests go to handler, which should pass some on to the server, or if that is nil all to the server.
func (s *Server) Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	web := &http.Server{Handler: cmp.Or[http.Handler](handler, s), ReadHeaderTimeout: helloTime, IdleTimeout: time.Minute}
	served := make(chan error, 1)
	go func() { served <- web.Serve(listener) }()
	var err error
	select {
	case <-ctx.Done():
	case err = <-served:
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.limits.Drain)
	defer cancel()
	if s.Shutdown(draining) != nil {
		s.logger.Warn(fmt.Sprintf("the server has ended the rooms that were still playing after %v", s.limits.Drain))
	}
	if err != nil {
		return errors.Join(err, web.Close())
	}
	return web.Close()
}
