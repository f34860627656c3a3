package net_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jengine-go/jengine/net"
)

func client(t *testing.T, opts ...net.Option) *net.Client {
	c := net.NewClient(opts...)
	t.Cleanup(func() { _ = c.Shutdown(t.Context()) })
	return c
}

func answers(t *testing.T, c *net.Client, count int) (got []net.Response) {
	t.Helper()
	until(t, c.Pump, func() bool {
		got = append(got, c.Drain()...)
		return len(got) >= count
	})
	same(t, "responses", len(got), count)
	return got
}

func ask(t *testing.T, c *net.Client, r net.Request) net.Response {
	t.Helper()
	r.ID = "asked"
	must(t, c.Send(r))
	answer := answers(t, c, 1)[0]
	same(t, "id", answer.ID, r.ID)
	same(t, "ok with an error", answer.OK && answer.Error != "", false)
	return answer
}

// mirror describes each request, with the status that its path names.
func mirror(w http.ResponseWriter, r *http.Request) {
	w.Header()["X-Seen"] = []string{"a", "b"}
	body, _ := io.ReadAll(r.Body)
	if status, err := strconv.Atoi(r.URL.Path[1:]); err == nil {
		w.WriteHeader(status)
	}
	_, _ = fmt.Fprintf(w, "%s|%s|%s", r.Method, r.Header.Get("X-Name"), body)
}

func TestAStatusIsAnAnswer(t *testing.T) {
	server := site(t, true, mirror)
	c := client(t, trusting(server))
	for status, ok := range map[int]bool{200: true, 201: true, 404: false, 500: false} {
		r := ask(t, c, net.Request{URL: fmt.Sprint(server.URL, "/", status), Method: "post", Body: "♥", Headers: map[string]string{"X-Name": "Ada"}})
		same(t, "response", fmt.Sprint(r.Status, r.OK, r.Body, r.Error, r.Headers["x-seen"]), fmt.Sprint(status, ok, "POST|Ada|♥", "a, b"))
	}
	same(t, "the default method", ask(t, c, net.Request{URL: server.URL}).Body, "GET||")
	holds(t, ask(t, client(t), net.Request{URL: server.URL}).Error, "certificate")
}

func TestRefusedRequests(t *testing.T) {
	var reached atomic.Int32
	url := site(t, false, func(http.ResponseWriter, *http.Request) { reached.Add(1) }).URL
	c := client(t)
	for _, row := range []struct {
		request net.Request
		want    string
	}{
		{net.Request{URL: url, Headers: map[string]string{"X-Name": "a\r\nX-Admin: 1"}}, `"X-Name" holds a line break`},
		{net.Request{URL: url, Headers: map[string]string{"X-Name": "a\n"}}, "line break"},
		{net.Request{URL: url, Headers: map[string]string{"X\nY": "a"}}, "line break"},
		{net.Request{URL: url, Headers: map[string]string{"X-Name": "\x00"}}, "control character"},
		{net.Request{URL: url, Headers: map[string]string{"js.fetch:mode": "cors"}}, "not a valid name"},
		{net.Request{URL: url, Headers: map[string]string{"host": "other"}}, "comes from the URL"},
		{net.Request{URL: url, Method: "GET /"}, "not an HTTP method"},
		{net.Request{URL: url + "/\r\n"}, "malformed"},
		{net.Request{URL: "file:///scores.json"}, "must start with http://"},
		{net.Request{}, "this one has 0"},
		{net.Request{URL: "http://" + refusing(t)}, "EOF"},
	} {
		r := ask(t, c, row.request)
		holds(t, r.Error, row.want)
		same(t, "status", r.Status, 0)
	}
	same(t, "requests that got through", reached.Load(), 0)
}

func TestSeventeenthRequestIsRefused(t *testing.T) {
	release := make(chan struct{})
	url := site(t, false, func(http.ResponseWriter, *http.Request) { <-release }).URL
	c := client(t)
	for i := range 17 {
		must(t, c.Send(net.Request{ID: strconv.Itoa(i + 1), URL: url}))
	}
	refusal := answers(t, c, 1)[0]
	close(release)
	same(t, "id", refusal.ID, "17")
	holds(t, refusal.Error, "16 are in flight")
	answered := map[string]bool{}
	for _, r := range answers(t, c, 16) {
		same(t, "ok", r.OK, true)
		answered[r.ID] = true
	}
	same(t, "ids", len(answered), 16)
	same(t, "a later request", ask(t, c, net.Request{URL: url}).OK, true)
}

func TestBodyLimit(t *testing.T) {
	url := site(t, false, func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.FormValue("size"))
		var out io.Writer = w
		if r.FormValue("gzip") != "" {
			w.Header().Set("Content-Encoding", "gzip")
			packed := gzip.NewWriter(w)
			defer func() { _ = packed.Close() }()
			out = packed
		}
		_, _ = out.Write(make([]byte, size))
	}).URL
	c := client(t)
	same(t, "at the limit", len(ask(t, c, net.Request{URL: fmt.Sprint(url, "?size=", 8<<20)}).Body), 8<<20)
	over := ask(t, c, net.Request{URL: fmt.Sprint(url, "?size=", 8<<20+1)})
	holds(t, over.Error, "the limit is 8388608 bytes")
	same(t, "part of a body", over.Body, "")
	small := client(t, net.WithLimits(net.Limits{BodyBytes: 1000}))
	holds(t, ask(t, small, net.Request{URL: url + "?size=5000&gzip=1"}).Error, "too large")
}

func TestSlowAndBrokenServers(t *testing.T) {
	url := site(t, false, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
			return
		case "/short":
			w.Header().Set("Content-Length", "100")
			return
		case "/body":
			_ = http.NewResponseController(w).Flush()
		}
		<-r.Context().Done()
	}).URL
	hasty := client(t, net.WithLimits(net.Limits{RequestTimeout: 40 * time.Millisecond}))
	holds(t, ask(t, hasty, net.Request{URL: url}).Error, "timed out after 40ms")
	holds(t, ask(t, hasty, net.Request{URL: url + "/body"}).Error, "timed out after 40ms")
	c := client(t)
	holds(t, ask(t, c, net.Request{URL: url + "/short"}).Error, "reading the body")
	holds(t, ask(t, c, net.Request{URL: url + "/loop"}).Error, "more than 10 redirects")

	must(t, c.Send(net.Request{URL: url}))
	c.Close()
	holds(t, answers(t, c, 1)[0].Error, "canceled")
}

func TestRequestsKeepToAllowedHosts(t *testing.T) {
	var reached atomic.Int32
	other := site(t, false, func(http.ResponseWriter, *http.Request) { reached.Add(1) })
	door := site(t, false, func(w http.ResponseWriter, r *http.Request) {
		if to := r.FormValue("to"); to != "" {
			http.Redirect(w, r, to, http.StatusTemporaryRedirect)
		}
	})
	c := client(t, net.WithAllowedHosts(hostOf(door)))
	for _, url := range []string{other.URL, door.URL + "?to=" + other.URL, "http://" + hostOf(door) + "@" + hostOf(other)} {
		holds(t, ask(t, c, net.Request{URL: url}).Error, strconv.Quote(hostOf(other))+" is not an allowed host")
	}
	holds(t, ask(t, client(t, net.WithAllowedHosts()), net.Request{URL: other.URL}).Error, "not an allowed host")
	same(t, "requests that got through", reached.Load(), 0)
	same(t, "a redirect within the list", ask(t, c, net.Request{URL: door.URL + "?to=/inside"}).OK, true)
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// pathServer answers every request with its path, and uses no socket.
func pathServer() net.Option {
	return net.WithRoundTripper(roundTripper(func(r *http.Request) (*http.Response, error) {
		if r.URL.Path == "/panic" {
			panic("broken mock")
		}
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(r.URL.Path))}, nil
	}))
}

func TestUndrainedResponsesAreBounded(t *testing.T) {
	c := client(t, pathServer(), net.WithLimits(net.Limits{QueueMessages: 3}))
	for range 3 {
		must(t, c.Send(net.Request{URL: "http://game.test/a"}))
	}
	holds(t, c.Send(net.Request{}).Error(), "3 responses are waiting")
	answers(t, c, 3)
	holds(t, ask(t, c, net.Request{URL: "http://game.test/panic"}).Error, "panic: broken mock")
}

func TestAByteOrderMarkIsNoPartOfABody(t *testing.T) {
	url := site(t, false, func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }).URL
	c := client(t)
	for sent, want := range map[string]string{"\ufeff{}": "{}", "\ufeff": "", "a\ufeff": "a\ufeff", "\xef\xbb": "\xef\xbb", "\xff\xfe\x00": "\xff\xfe\x00"} {
		same(t, "body", ask(t, c, net.Request{URL: url, Method: "POST", Body: sent}).Body, want)
	}
}

func TestHeadersOfTheTransportAreLeftOut(t *testing.T) {
	seen := make(chan http.Header, 1)
	url := site(t, false, func(w http.ResponseWriter, r *http.Request) {
		seen <- r.Header
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		_, _ = io.Copy(packed, r.Body)
		_ = packed.Close()
	}).URL
	c := client(t)
	for name, value := range map[string]string{
		"accept-encoding": "br, gzip", "Accept-Charset": "latin1", "Connection": "upgrade", "Content-Length": "1", "Expect": "nothing",
		"Keep-Alive": "timeout=5", "Proxy-Connection": "close", "TE": "gzip", "Trailer": "X-Sum", "Transfer-Encoding": "gzip", "Upgrade": "h2c",
	} {
		r := ask(t, c, net.Request{URL: url, Method: "POST", Body: "text", Headers: map[string]string{name: value, "Cookie": "a=1"}})
		same(t, "the body, with "+name, r.Body, "text")
		headers := take(t, seen)
		same(t, name+" was sent", headers.Get(name) == value, false)
		same(t, "cookie", headers.Get("Cookie"), "a=1")
	}
}
