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

// idleTimeout is how long a player may say nothing, or leave a snapshot unread. Clients repeat their order every second.
const idleTimeout = 30 * time.Second

// Serve runs the match, and serves it at [Path] beside the other routes of mux, until ctx ends.
func (m *Match) Serve(ctx context.Context, listener net.Listener, mux *http.ServeMux) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	mux.Handle("GET "+Path, m)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: idleTimeout}
	served := make(chan error, 1)
	go func() {
		served <- server.Serve(listener)
		stop() // if the server fails, the match ends too
	}()
	runErr := m.Run(ctx)
	closeErr := server.Close()
	serveErr := <-served
	if !errors.Is(serveErr, http.ErrServerClosed) {
		return serveErr
	}
	return errors.Join(runErr, closeErr)
}

// ServeHTTP keeps a player in the match for as long as the WebSocket lasts.
func (m *Match) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ws, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has already sent the error response
	}
	defer func() { _ = ws.CloseNow() }()
	ws.SetReadLimit(maxOrderBytes)
	seat := m.Join()
	defer seat.Leave()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	go func() {
		defer stop()
		readOrders(ctx, ws, seat)
	}()
	m.writeSnapshots(ctx, ws, seat)
}

// writeSnapshots sends a player each snapshot, until the connection or the match ends.
func (m *Match) writeSnapshots(ctx context.Context, ws *websocket.Conn, seat *Seat) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-m.ended:
			_ = ws.Close(websocket.StatusGoingAway, "the server has stopped")
			return
		case snapshot, hasShip := <-seat.Snapshots():
			if !hasShip {
				_ = ws.Close(websocket.StatusTryAgainLater, "the arena is full")
				return
			}
			writeCtx, cancel := context.WithTimeout(ctx, idleTimeout)
			err := ws.Write(writeCtx, websocket.MessageText, snapshot)
			cancel()
			if err != nil {
				return
			}
		}
	}
}

// readOrders passes a player's messages to the seat, until the connection ends or a message is not an order.
func readOrders(ctx context.Context, ws *websocket.Conn, seat *Seat) {
	for {
		readCtx, cancel := context.WithTimeout(ctx, idleTimeout)
		_, text, err := ws.Read(readCtx)
		cancel()
		if err != nil {
			return
		}
		if err := seat.Hear(text); err != nil {
			_ = ws.Close(websocket.StatusInvalidFramePayloadData, `an order is JSON, as in {"x": 1, "y": 0, "dash": false}`)
			return
		}
	}
}
