package online

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// maxUnsent is how many messages may wait to be sent: for a connection, or for the server's rate to allow them.
const maxUnsent = 1024

// outbox has the client's messages until the room says that it has them, so that a new connection can send them again.
// It keeps to the server's limits, which would otherwise cost the client its seat.
type outbox struct {
	messages []wire.Message `keep:"-"` // only ever appended to, or replaced
	acked    int            // how many have come before them
	sent     int            // how many of them this connection has had

	maxBytes  int     // 0 until the server has said
	perSecond float64 // likewise
	allowance float64 // how many more may be sent now; it may be below zero
}

func (o *outbox) add(m wire.Message) error {
	if len(o.messages)-o.sent >= maxUnsent {
		return fmt.Errorf("%w: %d messages are waiting to be sent", net.ErrQueueFull, maxUnsent)
	}
	if err := o.checkSize(m); err != nil {
		return err
	}
	o.messages = append(o.messages, m)
	return nil
}

func (o *outbox) checkSize(m wire.Message) error {
	if o.maxBytes > 0 && m.Size() > o.maxBytes {
		return fmt.Errorf("the message %q is %w: it has %d bytes, and the server takes %d", m.Name, net.ErrTooLarge, m.Size(), o.maxBytes)
	}
	return nil
}

// restart begins a new connection, on which all that the room lacks is sent again.
func (o *outbox) restart(welcome *wire.Welcome) {
	o.acknowledge(welcome.Received)
	o.sent = 0
	o.maxBytes = welcome.MessageBytes
	if isFirst := o.perSecond == 0; isFirst { // the server renews no allowance either
		o.allowance = float64(welcome.MessagesPerSecond)
	}
	o.perSecond = float64(welcome.MessagesPerSecond)
}

func (o *outbox) acknowledge(received int) {
	count := min(max(received, o.acked)-o.acked, len(o.messages))
	o.messages = o.messages[count:]
	o.acked += count
	o.sent = max(o.sent-count, 0)
}

func (o *outbox) refill(dt float64) {
	o.allowance = min(o.allowance+float64(o.perSecond*dt), o.perSecond)
}

// transmit sends as many as the rate allows. It drops those that were queued before the server said that they are too large.
func (o *outbox) transmit(conn *net.Conn) (err error) {
	for o.sent < len(o.messages) && o.allowance > 0 {
		m := o.messages[o.sent]
		if tooLarge := o.checkSize(m); tooLarge != nil {
			err = errors.Join(err, tooLarge)
			o.messages = slices.Concat(o.messages[:o.sent], o.messages[o.sent+1:])
			continue
		}
		_ = conn.SendBinary(m.Encode()) // an engine's connection fails only in a later poll
		o.sent++
		o.allowance -= float64(wire.Cost(m.Size()))
	}
	return err
}

// sendAll is for a client that is leaving. It uses the burst that a server allows.
func (o *outbox) sendAll(conn *net.Conn) {
	const burstSeconds = 8
	o.allowance += float64(burstSeconds * o.perSecond)
	_ = o.transmit(conn) // all that could be too large has been dropped on connecting
}
