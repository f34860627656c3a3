// Package loopback keeps a development server to this machine, and to its own pages.
package loopback

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Listen listens on a host and port, where the host is a loopback address, "localhost" or empty.
// The last two mean 127.0.0.1.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("%q is not a host and port, such as 127.0.0.1:8080", address)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if !isLocal(host) {
		return nil, fmt.Errorf("%s is not a loopback address: use 127.0.0.1, and a tunnel from another machine", address)
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

func isLocal(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

func hostOf(address string) string { return (&url.URL{Host: address}).Hostname() }

// Guard answers 403 to a request from another machine, for another host name, or from another origin's page.
// The host name matters because a site can point its own name at 127.0.0.1.
func Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if why := refusal(r); why != "" {
			http.Error(w, why, http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func refusal(r *http.Request) string {
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	followedLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	switch {
	case !isLocal(hostOf(r.RemoteAddr)):
		return "this server answers only its own machine"
	case !isLocal(hostOf(r.Host)):
		return "this server answers only to localhost and loopback addresses"
	case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host,
		site != "" && site != "none" && site != "same-origin" && !followedLink:
		return "this server answers only its own pages"
	}
	return ""
}
