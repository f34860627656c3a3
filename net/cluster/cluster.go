// Package cluster makes several servers of one game act as one, through NATS.
//
// Give each process a [Node]. A client may then ask any of them for a seat, and is sent to the one that has its room. A new room
// opens on the node with the fewest clients. Only joins and lists go through NATS: play never does, and goes on while NATS is down.
// A stock nats-server will do, since nothing is stored in it. Nodes trust what they hear there, so keep it private.
//
// docs/online-servers.md says what happens when a node or NATS dies, and how many nodes there can be.
package cluster

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/jengine-go/jengine/net/cluster/internal/directory"
	"github.com/jengine-go/jengine/net/internal/lobby"
)

// credentials finds the user and password, or the token, in each of a list of URLs.
var credentials = regexp.MustCompile(`[^,]*@`)

// Node is one server's place in a cluster, for server.WithCluster. It serves one server, which closes it as it shuts down.
type Node struct {
	handle
	member *member
}

// handle is embedded under a name that is not exported.
type handle = lobby.Handle

// Connect connects to NATS at a URL, or at any of several with commas between. publicURL is where clients reach this very process,
// and not a load balancer: "wss://a.example.com/play". The options are for credentials and TLS.
//
// It fails if NATS does not answer, unless it is given nats.RetryOnFailedConnect. Afterwards it reconnects for as long as it takes.
func Connect(natsURL, publicURL string, opts ...nats.Option) (*Node, error) {
	if err := directory.CheckURL(publicURL); err != nil {
		return nil, err
	}
	m := newMember(publicURL)
	defaults := []nats.Option{nats.Name("jengine " + publicURL), nats.ErrorHandler(m.logNATSError)}
	conn, err := nats.Connect(natsURL, slices.Concat(defaults, opts, []nats.Option{keepConnected})...)
	if _, isMalformed := errors.AsType[*url.Error](err); isMalformed {
		err = errors.New("that is not a URL such as nats://127.0.0.1:4222") // the parser's error would show a password
	}
	if err != nil {
		return nil, fmt.Errorf("NATS at %s: %w", credentials.ReplaceAllString(natsURL, ""), err)
	}
	m.conn = conn
	return &Node{handle: lobby.Hold(m), member: m}, nil
}

// Close disconnects a node that was never given to a server, which would close it by itself. A second call does nothing.
func (n *Node) Close() { n.member.Close() }

// keepConnected sets what the cluster's timing counts on, whatever a user's options say.
func keepConnected(o *nats.Options) error {
	o.NoEcho = false // a node keeps time by hearing itself
	o.AllowReconnect = true
	o.MaxReconnect = -1
	o.IgnoreAuthErrorAbort = true
	o.ReconnectWait = beatTime / 2
	o.ReconnectJitterTLS = o.ReconnectJitter
	o.ReconnectBufSize = -1 // what cannot be sent now fails now, and does not arrive when it is stale
	o.PingInterval = time.Second
	o.MaxPingsOut = 3
	o.FlusherTimeout = silenceTime
	return nil
}
