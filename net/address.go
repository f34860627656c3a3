package net

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	adapterScheme = "js:"
	maxURL        = 64 << 10
)

var (
	adapterName = regexp.MustCompile(`^[\w-]*$`)
	hostPattern = regexp.MustCompile(`^(\*\.)?([\pL\pN_][\pL\pN_.-]*|\[[0-9a-f:.]+\])(?::(\d{1,5}))?$`)
)

// splitAdapter takes a js: URL apart. The default adapter's name is empty.
func splitAdapter(raw string) (name, address string, ok bool) {
	rest, ok := strings.CutPrefix(raw, adapterScheme)
	name, address, named := strings.Cut(rest, ":")
	if !named || !adapterName.MatchString(name) || strings.HasPrefix(address, "//") {
		return "", rest, ok
	}
	return name, address, ok
}

// locate parses a URL, and checks its scheme and that its host is allowed.
func (c *config) locate(raw string, schemes ...string) (*url.URL, error) {
	if raw == "" || len(raw) > maxURL {
		return nil, fmt.Errorf("a URL must have from 1 to %d bytes, and this one has %d", maxURL, len(raw))
	}
	u, err := url.Parse(raw)
	if bad, ok := errors.AsType[*url.Error](err); ok { // whose own text would show a password
		return nil, fmt.Errorf("the URL is malformed: %w", bad.Err)
	}
	if page := pageURL(); page != nil {
		u = page.ResolveReference(u)
	}
	if !slices.Contains(schemes, u.Scheme) || u.Hostname() == "" {
		return nil, fmt.Errorf("the URL %q must start with %s:// or %s:// and a host", u.Redacted(), schemes[0], schemes[1])
	}
	return u, c.hosts.check(u)
}

// hostList is what WithAllowedHosts allows. A nil list allows everything.
type hostList struct {
	rules    []hostRule
	adapters []string
}

type hostRule struct {
	name  string
	below bool
	port  int // 0 for any
}

func (l *hostList) add(pattern string) error {
	if name, ok := strings.CutPrefix(pattern, adapterScheme); ok && adapterName.MatchString(name) {
		l.adapters = append(l.adapters, name)
		return nil
	}
	parts := hostPattern.FindStringSubmatch(strings.ToLower(pattern))
	if parts == nil {
		return fmt.Errorf("%q is not a host: write it as example.com, example.com:8443 or *.example.com", pattern)
	}
	port, _ := strconv.Atoi(parts[3])
	if parts[3] != "" && (port < 1 || port > 65535) {
		return fmt.Errorf("%q: the port must be from 1 to 65535", pattern)
	}
	l.rules = append(l.rules, hostRule{strings.Trim(parts[2], "[]."), parts[1] != "", port})
	return nil
}

func (l *hostList) check(u *url.URL) error {
	if l == nil {
		return nil
	}
	usual := "80"
	if u.Scheme == "https" || u.Scheme == "wss" {
		usual = "443"
	}
	name := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	port, _ := strconv.Atoi(cmp.Or(u.Port(), usual))
	for _, rule := range l.rules {
		named := name == rule.name
		if rule.below { // an IPv6 address can end in any text, as its zone
			named = strings.HasSuffix(name, "."+rule.name) && !strings.Contains(name, ":")
		}
		if named && (rule.port == 0 || rule.port == port) {
			return nil
		}
	}
	return fmt.Errorf("%q is %w", u.Host, ErrHostNotAllowed)
}

func (l *hostList) checkAdapter(name string) error {
	if l == nil || slices.Contains(l.adapters, name) {
		return nil
	}
	return fmt.Errorf("the adapter %q is %w", adapterScheme+name, ErrHostNotAllowed)
}
