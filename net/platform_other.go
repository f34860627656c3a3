//go:build !js

package net

import (
	"errors"
	"net/url"
)

const inBrowser = false

// pageURL returns nil: outside a browser there is no page for a URL to be relative to.
func pageURL() *url.URL { return nil }

func dialAdapter(*config, string, string) (Transport, error) {
	return nil, errors.New("a js: URL works only in a browser, where it names a JavaScript adapter: use ws:// or wss:// here")
}
