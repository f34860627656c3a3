//go:build e2e

package browsertest

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// frontPage runs main.wasm. Its %s takes the script tags that go before.
const frontPage = `<!doctype html>
<meta charset="utf-8">
<link rel="icon" href="data:,">
<body>
%s<script src="/wasm_exec.js"></script>
<script>
const go = new Go();
WebAssembly.instantiateStreaming(fetch("/main.wasm"), go.importObject).then(made => go.run(made.instance));
</script>
`

// Wasm builds a main package for the browser, and returns a site whose front page runs it.
// The page first loads the scripts at the given URLs, in order. Add more routes to the site as needed.
func Wasm(t testing.TB, pkg string, scripts ...string) *http.ServeMux {
	t.Helper()
	program := filepath.Join(t.TempDir(), "main.wasm")
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", program, pkg)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building %s for the browser: %v\n%s", pkg, err, out)
	}
	goRoot, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	var scriptTags strings.Builder
	for _, url := range scripts {
		fmt.Fprintf(&scriptTags, "<script src=\"%s\"></script>\n", html.EscapeString(url))
	}
	site := http.NewServeMux()
	site.Handle("GET /main.wasm", File(program))
	site.Handle("GET /wasm_exec.js", File(filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")))
	site.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintf(w, frontPage, scriptTags.String()) })
	return site
}

// File serves one file, whatever the URL.
func File(path string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
}

// Serve serves a site on loopback until the test ends, and returns its URL. For a folder, pass an [http.FileServer].
func Serve(t testing.TB, site http.Handler) string {
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server.URL
}
