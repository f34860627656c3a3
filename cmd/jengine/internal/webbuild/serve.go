package webbuild

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/jengine-go/jengine/internal/loopback"
)

// Serve shows a folder to this machine until ctx ends.
func Serve(ctx context.Context, listener net.Listener, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	files := http.FileServerFS(root.FS())
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: loopback.Guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	}))}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
