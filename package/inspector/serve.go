package inspector

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"
)

const (
	maxRequestBytes = 1 << 20
	frameTimeout    = 5 * time.Second // how long a request waits for the game to run a frame

	// The content security policies of the page, and of a panel inside it.
	pagePolicy  = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
	panelPolicy = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; " +
		"style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
)

var errNoFrames = errors.New("the game is not running frames")

//go:embed web
var web embed.FS

// panelHead goes before a panel's own HTML, and gives its scripts the global jengine.
//
//go:embed web/panel.html
var panelHead string

func (in *Inspector) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, web, "web/page.html") })
	mux.Handle("GET /web/", http.FileServerFS(web))
	mux.HandleFunc("GET /screen.png", in.serveScreen)
	mux.HandleFunc("GET /panel", in.servePanel)
	mux.Handle("POST /api/state", endpoint(in, in.state))
	mux.Handle("POST /api/catalog", endpoint(in, in.catalog))
	mux.Handle("POST /api/set", endpoint(in, asChange(in, in.setField)))
	mux.Handle("POST /api/add", endpoint(in, asChange(in, in.addComponent)))
	mux.Handle("POST /api/definition", endpoint(in, in.define))
	mux.Handle("POST /api/call", endpoint(in, in.call))
	mux.Handle("POST /api/action", endpoint(in, asChange(in, in.runAction)))
	mux.Handle("POST /api/step", endpoint(in, asChange(in, in.step)))
	mux.Handle("POST /api/timeline", endpoint(in, in.attend))
	mux.Handle("POST /api/scrub", endpoint(in, asChange(in, in.scrub)))
	mux.Handle("POST /api/pick", endpoint(in, in.pick))
	mux.HandleFunc("POST /api/evaluate", in.serveEvaluate)
	mux.HandleFunc("POST /api/assets", in.serveAssets)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", pagePolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// endpoint serves a function that runs on the engine's goroutine. Its argument and its result travel as JSON.
func endpoint[Request, Result any](in *Inspector, fn func(Request) (Result, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); err != nil {
			writeError(w, fmt.Errorf("the request cannot be read: %w", err))
			return
		}
		result, err := betweenFrames(r.Context(), in, func() (Result, error) { return fn(request) })
		if err != nil {
			writeError(w, err)
			return
		}
		writeJSON(w, result)
	})
}

func writeJSON[R any](w http.ResponseWriter, result R) {
	body, err := json.Marshal(result)
	if err != nil {
		writeError(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body)
}

// writeError answers with an error's text: as 503 if the game is not running frames, and otherwise as 400.
func writeError(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if errors.Is(err, errNoFrames) {
		status = http.StatusServiceUnavailable
	}
	http.Error(w, err.Error(), status)
}

// betweenFrames runs fn on the engine's goroutine, and waits for its result. If the request ends, the engine closes
// or frameTimeout passes before fn has started, it returns errNoFrames, and fn never runs.
func betweenFrames[R any](ctx context.Context, in *Inspector, fn func() (R, error)) (R, error) {
	var result R
	err := errors.New("the game's code panicked: see its errors") // replaced if fn returns
	done := make(chan struct{})
	// Whichever goroutine sets this first decides: the engine's that fn runs, or this one that it does not.
	var decided atomic.Bool
	in.host.Post(func() {
		if decided.CompareAndSwap(false, true) {
			defer close(done)
			result, err = fn()
		}
	})
	select {
	case <-done:
	case <-ctx.Done():
	case <-in.closed.Done():
	case <-time.After(frameTimeout):
	}
	if decided.CompareAndSwap(false, true) {
		return result, errNoFrames
	}
	<-done
	return result, err
}

// servePanel sends the HTML of a package's panel, for the page to show in a sandboxed frame.
func (in *Inspector) servePanel(w http.ResponseWriter, r *http.Request) {
	title := r.URL.Query().Get("title")
	html, err := betweenFrames(r.Context(), in, func() (string, error) {
		for _, panel := range in.host.Editor().Panels() {
			if panel.Title == title {
				return panel.HTML, nil
			}
		}
		return "", fmt.Errorf("there is no panel %q", title)
	})
	if err != nil {
		writeError(w, err)
		return
	}
	w.Header().Set("Content-Security-Policy", panelPolicy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, panelHead+html)
}
