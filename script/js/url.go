package js

import (
	"encoding/hex"
	"net/url"
	"regexp"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/text/encoding/unicode"
)

// This file is the Go half of url.js. A URL crosses as the list of its parts, so that all its state stays in the VM.

// urlSetters change one part of a URL, by its name in JavaScript. They ignore a value that the part cannot have.
var urlSetters = map[string]func(*whatwg.Url, string){
	"protocol": (*whatwg.Url).SetProtocol, "username": (*whatwg.Url).SetUsername, "password": (*whatwg.Url).SetPassword,
	"host": (*whatwg.Url).SetHost, "hostname": (*whatwg.Url).SetHostname, "port": (*whatwg.Url).SetPort,
	"pathname": (*whatwg.Url).SetPathname, "search": (*whatwg.Url).SetSearch, "hash": (*whatwg.Url).SetHash,
}

// partsOf lists a URL's parts in the order of partNames in url.js.
func partsOf(u *whatwg.Url) []string {
	return []string{
		u.Href(false), u.Protocol(), u.Username(), u.Password(), u.Host(), u.Hostname(), u.Port(), u.Pathname(), u.Search(), u.Hash(),
	}
}

// parseURL returns the parts of a URL, which may be relative to base unless that is "". One that is not valid has none.
func parseURL(text, base string) []string {
	parsed, err := whatwg.ParseRef(base, text)
	if err != nil {
		return []string{}
	}
	return partsOf(parsed)
}

// changeURL returns the parts of a URL after one of them has been set.
func changeURL(href, part, value string) []string {
	parsed, err := whatwg.Parse(href)
	set := urlSetters[part]
	if err != nil || set == nil {
		return []string{}
	}
	set(parsed, value)
	return partsOf(parsed)
}

// formDifferences turns Go's escaping of a query into the web's, which differs in two characters.
var formDifferences = strings.NewReplacer("%2A", "*", "~", "%7E")

func escapeForm(text string) string { return formDifferences.Replace(url.QueryEscape(text)) }

var escapedByte = regexp.MustCompile(`%[[:xdigit:]]{2}`)

// unescapeForm reads a name or a value of a query. Unlike Go's function, it leaves a stray "%" as it is.
func unescapeForm(text string) string {
	unescaped := escapedByte.ReplaceAllStringFunc(strings.ReplaceAll(text, "+", " "), func(escape string) string {
		decoded, _ := hex.DecodeString(escape[1:])
		return string(decoded)
	})
	valid, _ := unicode.UTF8.NewDecoder().String(unescaped) // bad bytes become U+FFFD
	return valid
}
