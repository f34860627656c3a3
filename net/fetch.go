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
	"unicode"
)

const (
	maxRedirects   = 10
	maxHeaderBytes = 256 << 10 // for all the headers of a response
	asciiDelete    = 0x7f      // the control character that follows the printable ones
)

// byteOrderMark starts some UTF-8 files, and is no part of their text.
const byteOrderMark = "\ufeff"

// isTransportHeader reports whether a header is about how the bytes travel, which is for net/http to decide. A browser
// leaves these out too. Given Accept-Encoding, for one, net/http would hand over the body still compressed.
func isTransportHeader(name string) bool {
	switch strings.ToLower(name) {
	case "accept-charset", "accept-encoding", "connection", "content-length", "expect", "keep-alive",
		"proxy-connection", "te", "trailer", "transfer-encoding", "upgrade":
		return true
	}
	return false
}

// newHTTPRequest checks a request, and puts it in net/http's form.
func (c *config) newHTTPRequest(r Request) (*http.Request, error) {
	if c.err != nil {
		return nil, c.err
	}
	u, err := c.parseAllowedURL(r.URL, "http", "https")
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
		if !isTransportHeader(name) {
			request.Header.Add(name, r.Headers[name])
		}
	}
	if inBrowser && c.hosts != nil && c.roundTripper == nil {
		// A browser does not show where a redirect leads, so its host cannot be checked, and all are refused.
		// net/http passes this header to fetch as an option.
		request.Header.Set("js.fetch:redirect", "error")
	}
	return request, nil
}

// checkHeader returns an error for a header that cannot be sent as it is given.
func checkHeader(name, value string) error {
	switch {
	case strings.ContainsAny(name+value, "\r\n"):
		return fmt.Errorf("the header %q holds a line break", name)
	case !isToken(name):
		return fmt.Errorf("%q is not a valid name for a header", name)
	case strings.ContainsFunc(value, isForbiddenControl):
		return fmt.Errorf("the header %q holds a control character", name)
	case strings.EqualFold(name, "Host"):
		return errors.New(`the header "Host" cannot be set: it comes from the URL`)
	case inBrowser && strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxLatin1 }): // net/http would panic
		return fmt.Errorf("the header %q holds a character outside Latin-1, which a browser cannot send", name)
	}
	return nil
}

// isForbiddenControl reports whether r is an ASCII control character that a header's value may not hold: all but the tab.
func isForbiddenControl(r rune) bool { return (r < ' ' && r != '\t') || r == asciiDelete }

// isToken reports whether s is a token of RFC 9110, as methods and the names of headers are.
func isToken(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r <= ' ' || r >= asciiDelete || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r)
	})
}

// checkRedirect limits the number of redirects, and applies WithAllowedHosts to each.
func (c *config) checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return fmt.Errorf("more than %d redirects", maxRedirects)
	}
	if err := c.hosts.check(next.URL); err != nil {
		return fmt.Errorf("redirected: %w", err)
	}
	return nil
}

// fetch makes a request and waits for it. It fills in as much of result as arrives, even if it then fails.
func (c *config) fetch(client *http.Client, request *http.Request, result *Response) (err error) {
	defer func() {
		// A custom RoundTripper may panic, and on this goroutine no engine is there to recover.
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v", panicked)
			return
		}
		if err != nil && errors.Is(request.Context().Err(), context.DeadlineExceeded) {
			err = fmt.Errorf("%w after %v", ErrTimeout, c.RequestTimeout)
		}
	}()
	response, err := client.Do(request)
	if err != nil {
		return withoutURL(err)
	}
	defer func() { _ = response.Body.Close() }()
	// The body of a 101 is the bare connection, which net/http no longer ties to the context. Reading it could block for ever.
	if response.StatusCode == http.StatusSwitchingProtocols {
		_ = response.Body.Close()
		response.Body = http.NoBody
	}
	result.Status = response.StatusCode
	result.Headers = make(map[string]string, len(response.Header))
	for name, values := range response.Header {
		result.Headers[strings.ToLower(name)] = strings.Join(values, ", ")
	}
	result.Body, err = c.readBody(response.Body)
	if err != nil {
		return err
	}
	result.OK = response.StatusCode >= http.StatusOK && response.StatusCode < http.StatusMultipleChoices
	return nil
}

// readBody reads a whole body of at most [Limits.BodyBytes], less any byte order mark. With an error it returns none of it.
func (c *config) readBody(body io.ReadCloser) (string, error) {
	var text strings.Builder
	_, err := io.Copy(&text, http.MaxBytesReader(nil, body, int64(c.BodyBytes)))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return "", fmt.Errorf("the body is %w: the limit is %d bytes", ErrTooLarge, c.BodyBytes)
	}
	if err != nil {
		return "", fmt.Errorf("reading the body: %w", err)
	}
	return strings.TrimPrefix(text.String(), byteOrderMark), nil
}

// withoutURL strips the URL from one of net/http's errors. Games show errors, and a query can hold a secret.
func withoutURL(err error) error {
	if outer, ok := errors.AsType[*url.Error](err); ok {
		return outer.Err
	}
	return err
}
