// Package roomtest is for the tests of the packages under net. A [Table] runs a server and its clients in step, with no socket.
package roomtest

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
)

// maxSteps is how long Until waits: a minute of the game's time.
const maxSteps = 3600

// Log is what a server logs or prints. Any goroutine may use it.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Log) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(text)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Take returns the text, and forgets it.
func (l *Log) Take() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.text.Reset()
	return l.text.String()
}

// Table is a server with a manual clock, and the clients that are stepped with it.
type Table struct {
	*server.Server
	Logged, Printed Log
	Clients         []*Client

	t    testing.TB
	game []jengine.Option
}

// Start starts a server of a game. An error in its log fails the test, unless that takes the log first.
func Start(t testing.TB, game []jengine.Option, opts ...server.Option) *Table {
	t.Helper()
	table := &Table{t: t, game: game}
	logger := slog.New(slog.NewTextHandler(&table.Logged, nil))
	factory := jengine.Factory(append([]jengine.Option{jengine.WithLogger(logger), jengine.WithOutput(&table.Printed)}, game...)...)
	var err error
	table.Server, err = server.Start(factory, append([]server.Option{server.WithManualClock()}, opts...)...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := table.Shutdown(context.Background()); err != nil {
			t.Error(err)
		}
		if text := table.Logged.String(); strings.Contains(text, "level=ERROR") {
			t.Errorf("the server logged:\n%s", text)
		}
	})
	return table
}

// Client is an engine of the same game, with a scene that is empty.
type Client struct {
	*enginetest.Game
	Online *online.System
	// IsFrozen leaves it out of the table's steps, as a browser does with a hidden tab.
	IsFrozen bool
}

// Client adds a client on a line, which has yet to join.
func (table *Table) Client(line net.BadLine, more ...jengine.Option) *Client {
	table.t.Helper()
	network := net.New(net.WithDialer(table.Dial), net.WithBadLine(line))
	opts := append([]jengine.Option{jengine.WithPackages(network, online.New())}, table.game...)
	opts = append(opts, jengine.WithScene("client", func(*pack.Host) error { return nil }), jengine.WithStartScene("client"))
	game := enginetest.Start(table.t, append(opts, more...)...)
	game.Frames(1)
	c := &Client{Game: game, Online: online.From(game.Host)}
	table.Clients = append(table.Clients, c)
	return c
}

// Ask has a client ask for a seat, and steps until it has one or has been refused.
func (table *Table) Ask(c *Client, kind string, options online.Options) *Client {
	table.t.Helper()
	if err := c.Online.Join("local:", kind, options); err != nil {
		table.t.Fatal(err)
	}
	table.Until("an answer", func() bool { return c.Online.Status() != online.Joining })
	return c
}

// Join adds a client on a perfect line, and fails the test unless it gets a seat.
func (table *Table) Join(kind string, options online.Options) *Client {
	table.t.Helper()
	c := table.Ask(table.Client(net.BadLine{}), kind, options)
	if c.Online.Status() != online.Joined {
		table.t.Fatalf("the client is %s: %s\n%s", c.Online.Status(), c.Online.Reason(), table.Logged.String())
	}
	return c
}

// Steps runs some ticks of the server, each followed by a frame of every client.
func (table *Table) Steps(count int) {
	for range count {
		table.Step()
		for _, c := range table.Clients {
			if !c.IsFrozen {
				c.Frames(1)
			}
		}
	}
}

// Until steps until something is so, and fails the test if it never is.
func (table *Table) Until(what string, isSo func() bool) {
	table.t.Helper()
	for steps := 0; !isSo(); steps++ {
		if steps == maxSteps {
			table.t.Fatalf("gave up waiting for %s\n%s", what, table.Logged.String())
		}
		table.Steps(1)
	}
}
