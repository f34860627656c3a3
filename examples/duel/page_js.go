package main

import (
	"flag"
	"fmt"
	"net/url"
	"syscall/js"
)

// readPage has a web build join the server of its page, and sets the flags that the page's query gives.
func readPage(s *settings) error {
	s.join = playPath
	page, err := url.Parse(js.Global().Get("location").Get("href").String())
	if err != nil {
		return err
	}
	query := page.Query()
	for _, name := range []string{"bot", "once", "goals", "seconds", "lag"} {
		if !query.Has(name) {
			continue
		}
		if err := flag.Set(name, query.Get(name)); err != nil {
			return fmt.Errorf("the page's query has %s=%q: %w", name, query.Get(name), err)
		}
	}
	return nil
}
