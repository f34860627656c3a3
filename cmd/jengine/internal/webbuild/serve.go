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
	uncached := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store") // so that a reload shows a new build
		files.ServeHTTP(w, r)
	})
	server := &http.Server{Handler: loopback.Guard(uncached), ReadHeaderTimeout: 10 * time.Second}
	stopWatching := context.AfterFunc(ctx, func() { _ = server.Close() })
	defer stopWatching()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
