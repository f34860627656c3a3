package loopback

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestListen(t *testing.T) {
	for _, address := range []string{":0", "localhost:0", "127.0.0.1:0"} {
		l, err := Listen(address)
		if err != nil || !strings.HasPrefix(l.Addr().String(), "127.0.0.1:") {
			t.Fatalf("%s: %v, %v", address, l, err)
		}
		_ = l.Close()
	}
	for address, want := range map[string]string{"0.0.0.0:0": "not a loopback", "[::]:0": "not a loopback", "8080": "not a host and port"} {
		if _, err := Listen(address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestGuard(t *testing.T) {
	for _, c := range []struct {
		peer, host, origin, site, dest string
		want                           int
	}{
		{"127.0.0.1:5", "127.0.0.1:80", "", "", "", 200},
		{"[::1]:5", "[::1]:80", "http://[::1]:80", "same-origin", "empty", 200},
		{"127.0.0.1:5", "localhost", "", "cross-site", "document", 200},
		{"192.0.2.1:5", "localhost:80", "", "", "", 403},
		{"127.0.0.1:5", "game.example:80", "", "", "", 403},
		{"127.0.0.1:5", "localhost.example", "", "", "", 403},
		{"127.0.0.1:5", "localhost:80", "http://localhost:81", "", "", 403},
		{"127.0.0.1:5", "localhost:80", "null", "", "", 403},
		{"127.0.0.1:5", "localhost:80", "", "same-site", "image", 403},
		{"127.0.0.1:5", "localhost:80", "", "cross-site", "iframe", 403},
	} {
		r, w := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		r.RemoteAddr, r.Host = c.peer, c.host
		r.Header = http.Header{"Origin": {c.origin}, "Sec-Fetch-Site": {c.site}, "Sec-Fetch-Dest": {c.dest}}
		Guard(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(w, r)
		if w.Code != c.want {
			t.Errorf("%+v: got %d", c, w.Code)
		}
	}
}
