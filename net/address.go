package net

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	adapterScheme = "js:"
	maxURLBytes   = 64 << 10
)

var adapterName = regexp.MustCompile(`^[\w-]*$`)

// splitAdapter takes apart a URL of the form js:name:address, or js:address for the default adapter, whose name is "".
func splitAdapter(rawURL string) (name, address string, isAdapter bool) {
	rest, isAdapter := strings.CutPrefix(rawURL, adapterScheme)
	name, address, hasColon := strings.Cut(rest, ":")
	isScheme := strings.HasPrefix(address, "//") // in js:wss://host, wss is part of the address
	if !hasColon || isScheme || !adapterName.MatchString(name) {
		return "", rest, isAdapter
	}
	return name, address, isAdapter
}

// parseAllowedURL parses a URL, and checks that it has one of the schemes and that its host is allowed.
// An error suggests the first two schemes.
func (c *config) parseAllowedURL(rawURL string, schemes ...string) (*url.URL, error) {
	if rawURL == "" || len(rawURL) > maxURLBytes {
		return nil, fmt.Errorf("a URL must have from 1 to %d bytes, and this one has %d", maxURLBytes, len(rawURL))
	}
	u, err := url.Parse(rawURL)
	mayHoldSecret := strings.ContainsAny(rawURL, "@?") // in a faulty URL, the parser cannot tell which part that is
	if err != nil && mayHoldSecret {
		return nil, fmt.Errorf("the URL is malformed, and should be like %s://user:password@host:port/path?query, with each part escaped",
			schemes[0])
	}
	if urlErr, ok := errors.AsType[*url.Error](err); ok { // its own text quotes the whole URL
		return nil, fmt.Errorf("the URL is malformed, and should be like %s://host:port/path: %w", schemes[0], urlErr.Err)
	}
	if page := pageURL(); page != nil {
		u = page.ResolveReference(u)
	}
	if !slices.Contains(schemes, u.Scheme) || u.Hostname() == "" {
		named := fmt.Sprintf("the URL %q", u.Redacted())
		if mayHoldSecret {
			named = "the URL"
		}
		return nil, fmt.Errorf("%s must start with %s:// or %s:// and a host", named, schemes[0], schemes[1])
	}
	return u, c.hosts.check(u)
}
