package net

import (
	"errors"
	"fmt"
	"net/url"
	"time"
)

// dial starts a connection. One that cannot start says why in its first Poll.
func (c *config) dial(rawURL string, workers *workers) *guardedTransport {
	guarded := &guardedTransport{limits: &c.Limits, lastEvent: time.Now()}
	inner, err := c.newTransport(rawURL, workers)
	if err != nil {
		guarded.end(errorEvent(err))
		return guarded
	}
	if c.weather != nil {
		inner = c.weather.spoil(inner)
	}
	guarded.inner = inner
	return guarded
}

// newTransport picks the transport for a URL: the one from WithDialer, a JavaScript adapter, or a WebSocket.
func (c *config) newTransport(rawURL string, workers *workers) (Transport, error) {
	if c.err != nil {
		return nil, c.err
	}
	if c.dialer != nil {
		return c.dialCustom(rawURL)
	}
	if name, address, isAdapter := splitAdapter(rawURL); isAdapter {
		return dialAdapter(c, name, address)
	}
	u, err := c.parseAllowedURL(rawURL, "ws", "wss", "http", "https")
	if err != nil {
		return nil, err
	}
	return dialSocket(c, u, workers)
}

// dialCustom calls the function that was given to WithDialer.
func (c *config) dialCustom(rawURL string) (Transport, error) {
	if err := c.checkCustomURL(rawURL); err != nil {
		return nil, err
	}
	transport := c.dialer(rawURL)
	if transport == nil {
		return nil, errors.New("the dialer returned no transport")
	}
	return transport, nil
}

// checkCustomURL applies WithAllowedHosts to a URL for a custom dialer. With no such list, any text will do.
func (c *config) checkCustomURL(rawURL string) error {
	if c.hosts == nil {
		return nil
	}
	if name, _, isAdapter := splitAdapter(rawURL); isAdapter {
		return c.hosts.checkAdapter(name)
	}
	u, err := url.Parse(rawURL)
	if err != nil {
		return fmt.Errorf("a malformed URL is %w", ErrHostNotAllowed)
	}
	return c.hosts.check(u)
}
