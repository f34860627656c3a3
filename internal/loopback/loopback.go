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

// isLocal reports whether a host is "localhost" or a loopback address. It looks up no name.
func isLocal(host string) bool {
	if strings.EqualFold(host, "localhost") {
		return true
	}
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback()
}

// hostOf returns an address without its port, if it has one, and without the brackets of IPv6.
func hostOf(address string) string { return (&url.URL{Host: address}).Hostname() }

// Guard answers 403 to a request from another machine, for another host name, or from another origin's page.
// The host name matters because a site can point its own name at 127.0.0.1.
func Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if reason := reasonToRefuse(r); reason != "" {
			http.Error(w, reason, http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// reasonToRefuse returns why a request may not be answered, or "" if it may.
func reasonToRefuse(r *http.Request) string {
	switch {
	case !isLocal(hostOf(r.RemoteAddr)):
		return "this server answers only its own machine"
	case !isLocal(hostOf(r.Host)):
		return "this server answers only to localhost and loopback addresses"
	case isFromOtherOrigin(r):
		return "this server answers only its own pages"
	}
	return ""
}

// isFromOtherOrigin reports whether a browser's headers say that another origin's page made the request.
// Following a link from such a page does not count, since the page cannot read the answer.
func isFromOtherOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host {
		return true
	}
	// A browser leaves Origin out of many GET requests, such as those for images, but sends this.
	site := r.Header.Get("Sec-Fetch-Site")
	otherSite := site != "" && site != "none" && site != "same-origin"
	followedLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return otherSite && !followedLink
}
