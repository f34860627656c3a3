package server

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"time"

	"github.com/jengine-go/jengine/net/internal/lobby"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// maxMessageLimit keeps the sums that are made of the limits on messages from overflowing.
const maxMessageLimit = 1 << 24

// Option sets up a [Server].
type Option func(*options)

type options struct {
	limits       Limits
	kinds        map[string]Kind
	authenticate func(context.Context, Join) (user string, err error)
	origins      []string
	recordings   string
	cluster      lobby.Cluster // nil for a server on its own
	seed         *uint64
	stepped      bool
}

// Limits bounds what clients can cost. A zero field takes its default.
type Limits struct {
	// Rooms and Connections are the most at once. The defaults are 1,000 and 10,000.
	Rooms, Connections int
	// MessageBytes is the size of a client's largest message: its name, and its data as JSON. The default is 16 KiB.
	MessageBytes int
	// MessagesPerSecond is how many a client may send, where each KiB of one counts as one more. The default is 120. Our client
	// keeps to it by itself. Input has an allowance of its own.
	MessagesPerSecond int
	// BacklogBytes is how much of a room's messages may wait for one client. If more has for three seconds, it loses its seat.
	// The default is 1 MiB.
	BacklogBytes int
	// Idle is how long a client may send nothing before its connection is closed. Ours pings every second, in a pause too, but not
	// from a hidden tab. The default is 10 s.
	Idle time.Duration
	// Hold is how long a seat waits for a client whose connection has ended. The default is 15 s.
	Hold time.Duration
	// Drain is how long [Server.Serve] lets rooms play on once it is told to stop. The default is 10 s.
	Drain time.Duration
}

func (l Limits) withDefaults() (Limits, error) {
	if min(l.Rooms, l.Connections, l.MessageBytes, l.MessagesPerSecond, l.BacklogBytes) < 0 || min(l.Idle, l.Hold, l.Drain) < 0 {
		return l, fmt.Errorf("WithLimits: a limit is negative: %+v", l)
	}
	if max(l.MessageBytes, l.MessagesPerSecond) > maxMessageLimit {
		return l, fmt.Errorf("WithLimits: MessageBytes and MessagesPerSecond can be at most %d: %+v", maxMessageLimit, l)
	}
	return Limits{
		Rooms:             cmp.Or(l.Rooms, 1000),
		Connections:       cmp.Or(l.Connections, 10_000),
		MessageBytes:      cmp.Or(l.MessageBytes, 16<<10),
		MessagesPerSecond: cmp.Or(l.MessagesPerSecond, 120),
		BacklogBytes:      cmp.Or(l.BacklogBytes, 1<<20),
		Idle:              cmp.Or(l.Idle, 10*time.Second),
		Hold:              cmp.Or(l.Hold, 15*time.Second),
		Drain:             cmp.Or(l.Drain, 10*time.Second),
	}, nil
}

// ticksIn returns how many of a room's ticks take some time.
func ticksIn(duration time.Duration) int { return int(duration.Seconds() * wire.TicksPerSecond) }

// Join is a client's request for a seat, as [WithAuth] sees it. All of it comes from the client, and none of it is to be trusted.
type Join struct {
	// These are what the client gave to Online.join, with the code in capitals.
	Kind     string
	Match    map[string]any
	Code     string
	Private  bool
	Spectate bool
	Auth     string // such as a signed token
	Player   any    // plain data
	// Request is the WebSocket's handshake, with its cookies and address. It is nil for a client that came by [Server.Dial].
	Request *http.Request
}

// WithRoom adds a kind of room, in place of any of that name in the project's setting "rooms".
func WithRoom(name string, kind Kind) Option { return func(o *options) { o.kinds[name] = kind } }

// WithLimits changes the limits.
func WithLimits(limits Limits) Option { return func(o *options) { o.limits = limits } }

// WithAuth has a function decide each join. The user that it returns is the room's [Player].User. An error refuses the client,
// who is shown its text. It is called on many goroutines at once, and may block: the context ends after ten seconds.
// A client that returns to its seat shows the seat's token instead. Without this option, anyone may join.
func WithAuth(authenticate func(ctx context.Context, join Join) (user string, err error)) Option {
	return func(o *options) { o.authenticate = authenticate }
}

// WithOrigins lets in the pages of other sites: "game.example.com", "*.example.com", "localhost:*" or "https://example.com".
// Without it, a browser can connect only from a page of the server's own host and port.
func WithOrigins(patterns ...string) Option {
	return func(o *options) { o.origins = slices.Concat(o.origins, patterns) }
}

// checkOrigins refuses a pattern that would match no page, or every sandboxed one, as the empty pattern does.
func checkOrigins(patterns []string) error {
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil || !originForm.MatchString(pattern) {
			return fmt.Errorf(`WithOrigins: %q is not a site, such as "*.example.com", "localhost:*" or "https://example.com"`, pattern)
		}
	}
	return nil
}

// originForm is a host with no path, after any scheme.
var originForm = regexp.MustCompile(`^([^\s/]+://)?[^\s/]+$`)

// WithRecordings records every room in a folder, as KIND-CODE.replay. Such a file holds all that the room's players sent it,
// though no Auth and no token. It plays with -replay or jengine.Replay, in a game that has [New].
func WithRecordings(folder string) Option { return func(o *options) { o.recordings = folder } }

// ClusterNode is the *cluster.Node that cluster.Connect returns. This package does not import that one, which links NATS.
type ClusterNode = lobby.Holder

// WithCluster makes the server one of several. The server closes the node as it shuts down.
func WithCluster(node ClusterNode) Option {
	return func(o *options) { o.cluster = lobby.HeldBy(node) }
}

// WithSeed gives the first room a seed, and each later one the next number. Without it, each has a random one.
func WithSeed(seed uint64) Option { return func(o *options) { o.seed = &seed } }

// WithManualClock is for tests: rooms run only in [Server.Step], on its caller's goroutine, and no real time counts.
// Seeds start from 0, and rooms' codes repeat from run to run.
func WithManualClock() Option { return func(o *options) { o.stepped = true } }
