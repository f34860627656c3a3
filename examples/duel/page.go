//go:build !js

package main

// readPage does nothing outside a browser.
func readPage(*settings) error { return nil }
