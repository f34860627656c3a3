package match

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"
)

// Address is where a server listens unless it is told otherwise, and Path is where players connect.
const (
	Address = "127.0.0.1:7777"
	Path    = "/play"
)

// patience is how long a player may say nothing, or leave a snapshot unread. Clients repeat their order every second.
const patience = 30 * time.Second

// Serve runs the match, and serves it at [Path] beside the other routes of mux, until ctx ends.
func (m *Match) Serve(ctx context.Context, listener net.Listener, mux *http.ServeMux) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	mux.Handle("GET "+Path, m)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: patience}
	served := make(chan error, 1)
	go func() {
		served <- server.Serve(listener)
		stop()
	}()
	err := errors.Join(m.Run(ctx), server.Close())
	if failed := <-served; !errors.Is(failed, http.ErrServerClosed) {
		return failed
	}
	return err
}

// ServeHTTP seats a player for as long as the WebSocket lasts.
func (m *Match) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ws, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = ws.CloseNow() }()
	ws.SetReadLimit(maxOrderBytes)
	seat := m.Join()
	defer seat.Leave()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	go func() {
		defer stop()
		listen(ctx, ws, seat)
	}()
	for {
		select {
		case <-ctx.Done():
			return
		case <-m.ended:
			_ = ws.Close(websocket.StatusGoingAway, "the server has stopped")
			return
		case snapshot, seated := <-seat.Snapshots():
			if !seated {
				_ = ws.Close(websocket.StatusTryAgainLater, "the arena is full")
				return
			}
			writing, cancel := context.WithTimeout(ctx, patience)
			err := ws.Write(writing, websocket.MessageText, snapshot)
			if cancel(); err != nil {
				return
			}
		}
	}
}

func listen(ctx context.Context, ws *websocket.Conn, seat *Seat) {
	for {
		reading, cancel := context.WithTimeout(ctx, patience)
		_, text, err := ws.Read(reading)
		if cancel(); err != nil {
			return
		}
		if seat.Hear(text) != nil {
			_ = ws.Close(websocket.StatusInvalidFramePayloadData, `an order is JSON, as in {"x": 1, "y": 0, "dash": false}`)
			return
		}
	}
}
