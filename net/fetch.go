package net

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const (
	maxRedirects   = 10
	maxHeaderBytes = 256 << 10
)

// prepare checks a request, and puts it in net/http's form.
func (c *config) prepare(r Request) (*http.Request, error) {
	if c.err != nil {
		return nil, c.err
	}
	u, err := c.locate(r.URL, "http", "https")
	if err != nil {
		return nil, err
	}
	method := strings.ToUpper(cmp.Or(r.Method, http.MethodGet))
	if !isToken(method) {
		return nil, fmt.Errorf("%q is not an HTTP method", r.Method)
	}
	request, err := http.NewRequest(method, u.String(), strings.NewReader(r.Body))
	if err != nil {
		return nil, withoutURL(err)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Headers)) {
		if err := checkHeader(name, r.Headers[name]); err != nil {
			return nil, err
		}
		request.Header.Add(name, r.Headers[name])
	}
	if inBrowser && c.hosts != nil && c.roundTripper == nil {
		request.Header.Set("js.fetch:redirect", "error") // net/http passes this to fetch as an option
	}
	return request, nil
}

func checkHeader(name, value string) error {
	switch {
	case strings.ContainsAny(name+value, "\r\n"):
		return fmt.Errorf("the header %q holds a line break", name)
	case !isToken(name):
		return fmt.Errorf("%q is not a valid name for a header", name)
	case strings.ContainsFunc(value, func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }):
		return fmt.Errorf("the header %q holds a control character", name)
	case strings.EqualFold(name, "Host"):
		return errors.New(`the header "Host" cannot be set: it comes from the URL`)
	case inBrowser && strings.ContainsFunc(value, func(r rune) bool { return r > 0xff }): // net/http would panic
		return fmt.Errorf("the header %q holds a character outside Latin-1, which a browser cannot send", name)
	}
	return nil
}

// isToken reports whether s is a token of RFC 9110, as methods and the names of headers are.
func isToken(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r <= ' ' || r >= 0x7f || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r)
	})
}

func (c *config) checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return fmt.Errorf("more than %d redirects", maxRedirects)
	}
	if err := c.hosts.check(next.URL); err != nil {
		return fmt.Errorf("redirected: %w", err)
	}
	return nil
}

// fetch makes a request, and fills in as much of the answer as there is.
func (c *config) fetch(client *http.Client, request *http.Request, answer *Response) (err error) {
	defer func() {
		switch thrown := recover(); { // no engine is there to catch it, on this goroutine
		case thrown != nil:
			err = fmt.Errorf("panic: %v", thrown)
		case err != nil && errors.Is(request.Context().Err(), context.DeadlineExceeded):
			err = fmt.Errorf("%w after %v", ErrTimeout, c.RequestTimeout)
		}
	}()
	response, err := client.Do(request)
	if err != nil {
		return withoutURL(err)
	}
	defer func() { _ = response.Body.Close() }()
	// The body of a 101 is the bare connection, which net/http no longer ties to the context.
	if response.StatusCode == http.StatusSwitchingProtocols {
		_ = response.Body.Close()
		response.Body = http.NoBody
	}
	answer.Status, answer.Headers = response.StatusCode, make(map[string]string, len(response.Header))
	for name, values := range response.Header {
		answer.Headers[strings.ToLower(name)] = strings.Join(values, ", ")
	}
	var body strings.Builder
	_, err = io.Copy(&body, http.MaxBytesReader(nil, response.Body, int64(c.BodyBytes)))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return fmt.Errorf("the body is %w: the limit is %d bytes", ErrTooLarge, c.BodyBytes)
	} else if err != nil {
		return fmt.Errorf("reading the body: %w", err)
	}
	answer.Body, answer.OK = body.String(), response.StatusCode/100 == 2
	return nil
}

// withoutURL strips the URL from one of net/http's errors. Games show errors, and a query can hold a secret.
func withoutURL(err error) error {
	if outer, ok := errors.AsType[*url.Error](err); ok {
		return outer.Err
	}
	return err
}
