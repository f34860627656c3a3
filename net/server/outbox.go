package server

import "github.com/jengine-go/jengine/net/internal/wire"

const (
	// messageOverhead is about what keeping a message costs beyond its size, so that many empty ones reach a limit too.
	messageOverhead = 64
	// maxSentBytes is the size of a room's largest message, and of all those in one patch.
	maxSentBytes = 4 << 20
	// backlogTicks is how long an outbox may stay over its limit. A burst can pass that before any client could answer, and one
	// player can cause a burst, in a room that passes on what they say.
	backlogTicks = 3 * wire.TicksPerSecond
)

// outbox has a seat's messages until its client says that it has them, so that a new connection can send them again.
type outbox struct {
	messages []wire.Message
	bytes    int // that they cost
	acked    int // how many have come before them
	sent     int // how many of them this connection has had

	ticksOver int // for how long it has been over its limit
}

func (o *outbox) add(m wire.Message) {
	o.messages = append(o.messages, m)
	o.bytes += m.Size() + messageOverhead
}

func (o *outbox) hasUnsent() bool { return o.sent < len(o.messages) }

// takeUnsent returns a patch's share of those that this connection has not had, and counts them as sent.
func (o *outbox) takeUnsent() []wire.Message {
	first := o.sent
	for size := 0; o.hasUnsent() && size+o.messages[o.sent].Size() <= maxSentBytes; o.sent++ {
		size += o.messages[o.sent].Size() + messageOverhead
	}
	return o.messages[first:o.sent]
}

// staysOver reports whether it has held more than a limit for too long. Call it once in each tick.
func (o *outbox) staysOver(limit int) bool {
	o.ticksOver++
	if o.bytes <= limit {
		o.ticksOver = 0
	}
	return o.ticksOver > backlogTicks
}

// acknowledge forgets the messages that a client says it has, as far as it can have them.
func (o *outbox) acknowledge(received int) {
	count := min(max(received, o.acked)-o.acked, o.sent)
	for _, m := range o.messages[:count] {
		o.bytes -= m.Size() + messageOverhead
	}
	clear(o.messages[:count])
	o.messages = o.messages[count:]
	o.acked += count
	o.sent -= count
}

// resendAfter starts a new connection, for a client that has some of the messages.
func (o *outbox) resendAfter(received int) {
	o.sent = len(o.messages)
	o.acknowledge(received)
	o.sent = 0
}
