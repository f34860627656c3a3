package net

import (
	"errors"
	"fmt"
	"net/url"
	"time"
)

// dial starts a connection. One that cannot start says why in its first Poll.
func (c *config) dial(raw string, crew *crew) *link {
	l := &link{limits: &c.Limits, heard: time.Now()}
	var err error
	if l.inner, err = c.transport(raw, crew); err != nil {
		l.end(failure(err))
	}
	return l
}

func (c *config) transport(raw string, crew *crew) (Transport, error) {
	name, address, adapted := splitAdapter(raw)
	switch {
	case c.err != nil:
		return nil, c.err
	case c.dialer != nil:
		return c.custom(raw)
	case adapted:
		return dialAdapter(c, name, address)
	}
	u, err := c.locate(raw, "ws", "wss", "http", "https")
	if err != nil {
		return nil, err
	}
	return dialSocket(c, u, crew)
}

func (c *config) custom(raw string) (Transport, error) {
	var err error
	if name, _, adapted := splitAdapter(raw); adapted {
		err = c.hosts.checkAdapter(name)
	} else if u, bad := url.Parse(raw); bad == nil {
		err = c.hosts.check(u)
	} else if c.hosts != nil {
		err = fmt.Errorf("a malformed URL is %w", ErrHostNotAllowed)
	}
	if err != nil {
		return nil, err
	}
	if t := c.dialer(raw); t != nil {
		return t, nil
	}
	return nil, errors.New("the dialer returned no transport")
}
