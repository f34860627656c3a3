package released_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
)

// startChatServer serves the chat game on loopback while it is recorded, and returns the address.
// It drops its own errors: the recorder's check of the game shows whatever did not arrive.
func startChatServer(t *testing.T) string {
	t.Helper()
	mux := http.NewServeMux()
	mux.HandleFunc("/chat", func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		echo(r.Context(), conn)
		_ = conn.Close(websocket.StatusNormalClosure, "see you")
	})
	mux.HandleFunc("POST /scores", func(w http.ResponseWriter, r *http.Request) {
		points, _ := io.ReadAll(r.Body)
		w.WriteHeader(http.StatusCreated)
		_, _ = io.WriteString(w, "best: "+string(points))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// echo greets the player, and then answers each message until "bye".
func echo(ctx context.Context, conn *websocket.Conn) {
	reply := "welcome"
	for {
		if err := conn.Write(ctx, websocket.MessageText, []byte(reply)); err != nil {
			return
		}
		_, message, err := conn.Read(ctx)
		if err != nil || string(message) == "bye" {
			return
		}
		reply = "you said " + string(message)
	}
}
