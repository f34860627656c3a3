package net

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const maxPort = 65535

// hostPattern matches a pattern of WithAllowedHosts. Its groups are "*." if that is there, the name or the IPv6
// address in brackets, and the port if there is one.
var hostPattern = regexp.MustCompile(`^(\*\.)?([\pL\pN_][\pL\pN_.-]*|\[[0-9a-f:.]+\])(?::(\d{1,5}))?$`)

// hostList is what WithAllowedHosts allows. A nil list allows everything.
type hostList struct {
	rules    []hostRule
	adapters []string
}

// hostRule is one parsed pattern.
type hostRule struct {
	name       string
	subdomains bool // it allows the names below name, and not name itself
	port       int  // 0 for any
}

func (r hostRule) allows(name string, port int) bool {
	if r.port != 0 && r.port != port {
		return false
	}
	if !r.subdomains {
		return name == r.name
	}
	isIPv6 := strings.Contains(name, ":") // such an address can end in any text, as its zone
	return !isIPv6 && strings.HasSuffix(name, "."+r.name)
}

// add parses a pattern, and allows what it names.
func (l *hostList) add(pattern string) error {
	if name, ok := strings.CutPrefix(pattern, adapterScheme); ok && adapterName.MatchString(name) {
		l.adapters = append(l.adapters, name)
		return nil
	}
	groups := hostPattern.FindStringSubmatch(strings.ToLower(pattern))
	if groups == nil {
		return fmt.Errorf("%q is not a host: write it as example.com, example.com:8443 or *.example.com", pattern)
	}
	wildcard, name, portText := groups[1], groups[2], groups[3]
	port, _ := strconv.Atoi(portText) // 0 if there is none
	if portText != "" && (port < 1 || port > maxPort) {
		return fmt.Errorf("%q: the port must be from 1 to %d", pattern, maxPort)
	}
	l.rules = append(l.rules, hostRule{name: strings.Trim(name, "[]."), subdomains: wildcard != "", port: port})
	return nil
}

// check returns an error unless the URL's host and port are allowed.
func (l *hostList) check(u *url.URL) error {
	if l == nil {
		return nil
	}
	defaultPort := "80"
	if u.Scheme == "https" || u.Scheme == "wss" {
		defaultPort = "443"
	}
	name := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	port, _ := strconv.Atoi(cmp.Or(u.Port(), defaultPort))
	for _, rule := range l.rules {
		if rule.allows(name, port) {
			return nil
		}
	}
	return fmt.Errorf("%q is %w", u.Host, ErrHostNotAllowed)
}

// checkAdapter returns an error unless the JavaScript adapter of a name is allowed.
func (l *hostList) checkAdapter(name string) error {
	if l == nil || slices.Contains(l.adapters, name) {
		return nil
	}
	return fmt.Errorf("the adapter %q is %w", adapterScheme+name, ErrHostNotAllowed)
}
