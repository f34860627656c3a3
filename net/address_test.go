package net

import (
	"net/url"
	"strings"
	"testing"
)

func TestHostPatterns(t *testing.T) {
	for _, row := range []struct {
		pattern, url string
		allowed      bool
	}{
		{"game.test", "wss://GAME.test.:9/x", true},
		{"game.test", "wss://notgame.test", false},
		{"game.test", "wss://a.game.test", false},
		{"game.test", "wss://game.test@other.test", false},
		{"*.game.test", "https://a.b.game.test", true},
		{"*.game.test", "https://game.test", false},
		{"*.game.test", "https://agame.test", false},
		{"*.game.test", "https://[::1%25.game.test]", false},
		{"game.test:443", "wss://game.test", true},
		{"game.test:443", "ws://game.test", false},
		{"[::1]:80", "http://[::1]", true},
		{"js:", "ws://js", false},
	} {
		var list hostList
		if err := list.add(row.pattern); err != nil {
			t.Fatal(err)
		}
		u, err := url.Parse(row.url)
		if err != nil {
			t.Fatal(err)
		}
		if err := list.check(u); (err == nil) != row.allowed {
			t.Errorf("%s against %s: %v", row.url, row.pattern, err)
		}
	}
}

func TestAdapterURLs(t *testing.T) {
	for raw, want := range map[string][2]string{
		"js:my_room":         {"", "my_room"},
		"js:other:lobby":     {"other", "lobby"},
		"js:wss://host:1/a":  {"", "wss://host:1/a"},
		"js:other:wss://a:1": {"other", "wss://a:1"},
		"js::host:2567":      {"", "host:2567"},
		"js:room?at=1:2":     {"", "room?at=1:2"},
		"js:":                {"", ""},
	} {
		if name, address, ok := splitAdapter(raw); !ok || [2]string{name, address} != want {
			t.Errorf("%s gave adapter %q and address %q", raw, name, address)
		}
	}
	list := &hostList{adapters: []string{"tabs"}}
	if list.checkAdapter("tabs") != nil || list.checkAdapter("") == nil {
		t.Error("only the listed adapter should be allowed")
	}
}

func TestTheErrorForAFaultyURLShowsNoSecret(t *testing.T) {
	c := configure(nil)
	for _, raw := range []string{"me:hush@game.test:80", "ws:/me:hush@game.test", "game.test:80/?key=hush", "ws://me:hush/1@game.test"} {
		_, err := c.parseAllowedURL(raw, "ws", "wss")
		if err == nil || strings.Contains(err.Error(), "hush") || !strings.Contains(err.Error(), "ws://") {
			t.Errorf("%s gave %v", raw, err)
		}
	}
}

// FuzzAddress only parses: it connects to nothing.
func FuzzAddress(f *testing.F) {
	f.Add("*.game.test:80", "ws://a.game.test")
	f.Add("[::1]", "js:a:b")
	f.Add("js:a", "ws://%")
	f.Fuzz(func(t *testing.T, pattern, raw string) {
		if _, address, ok := splitAdapter(raw); ok && !strings.HasSuffix(raw, address) {
			t.Errorf("%q gave the address %q", raw, address)
		}
		c := configure([]Option{WithAllowedHosts(pattern)})
		if u, err := c.parseAllowedURL(raw, "ws", "wss"); err == nil && !strings.Contains(strings.ToLower(u.Host), c.hosts.rules[0].name) {
			t.Errorf("%q let %q through", pattern, raw)
		}
	})
}
