//go:build !js

package net

import (
	"errors"
	"net/url"
)

const inBrowser = false

func pageURL() *url.URL { return nil }

func dialAdapter(*config, string, string) (Transport, error) {
	return nil, errors.New("a js: URL works only in a browser, where it names a JavaScript adapter: use ws:// or wss:// here")
}
