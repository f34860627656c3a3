package server

import "github.com/jengine-go/jengine/net/internal/wire"

// messageOverhead is about what keeping a message costs beyond its size, so that many empty ones reach a limit too.
const messageOverhead = 64

// outbox has a seat's messages until its client says that it has them, so that a new connection can send them again.
type outbox struct {
	messages []wire.Message
	bytes    int // that they cost
	acked    int // how many have come before them
	sent     int // how many of them this connection has had
}

func (o *outbox) add(m wire.Message) {
	o.messages = append(o.messages, m)
	o.bytes += m.Size() + messageOverhead
}

func (o *outbox) hasUnsent() bool { return o.sent < len(o.messages) }

// takeUnsent returns those that this connection has not had, and counts them as sent.
func (o *outbox) takeUnsent() []wire.Message {
	unsent := o.messages[o.sent:]
	o.sent = len(o.messages)
	return unsent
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
