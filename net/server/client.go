package server

import (
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/jengine-go/jengine/net/internal/wire"
)

// line carries frames to one client. Any goroutine may use it, and no method blocks.
type line interface {
	// send queues a frame, which is not changed afterwards. It does nothing once the line is closed.
	send(frame []byte)
	// backlog returns how many bytes are queued.
	backlog() int
	// close ends the connection, once what is queued has gone or has had its time. It may be called twice.
	close()
}

// client is one connection. One goroutine gives it what arrives, and checks that before any room sees it.
type client struct {
	server  *Server
	line    line
	request *http.Request // nil if it came by Dial

	hasGreeted bool
	seat       *seat // nil until it has one

	inRoom    atomic.Pointer[room]
	dismissed atomic.Bool
}

// room returns the room that the client has been seated in, or nil. Any goroutine may call it.
func (c *client) room() *room { return c.inRoom.Load() }

// send queues a frame. Any goroutine may call it.
func (c *client) send(frame []byte) {
	c.server.counts.bytesSent.Add(uint64(len(frame)))
	for _, piece := range wire.Split(frame) {
		c.line.send(piece)
	}
}

// dismiss says why the connection ends, unless bye is nil, and ends it. Any goroutine may call it. Only the first call counts.
func (c *client) dismiss(bye *wire.Bye) {
	if c.dismissed.Swap(true) {
		return
	}
	if bye != nil {
		c.send(wire.EncodeControl(wire.TagBye, *bye))
	}
	c.line.close()
}

// hear takes one frame, which is its own to keep.
func (c *client) hear(frame []byte) {
	c.server.counts.bytesReceived.Add(uint64(len(frame)))
	if c.dismissed.Load() {
		return
	}
	if !c.hasGreeted {
		c.hasGreeted = true
		c.greet(frame)
		return
	}
	if bye := c.check(frame); bye != nil {
		c.expel(bye)
		return
	}
	c.room().post(arrival{kind: heard, seat: c.seat, client: c, frame: frame})
}

// expel is for a client that has broken the rules. It loses its seat at once.
func (c *client) expel(bye *wire.Bye) {
	if c.dismissed.Load() {
		return
	}
	c.server.counts.expulsions.Add(1)
	if r := c.room(); r != nil {
		r.post(arrival{kind: expelled, seat: c.seat, client: c})
	}
	c.dismiss(bye)
}

// hangUp is called once, when the connection has ended for any reason.
func (c *client) hangUp() {
	c.dismiss(nil)
	if r := c.room(); r != nil {
		r.post(arrival{kind: hungUp, seat: c.seat, client: c})
	}
	c.server.forget(c)
}

// check returns why a seated client may not send a frame, or nil.
func (c *client) check(frame []byte) *wire.Bye {
	tag := wire.TagOf(frame)
	isMatch := c.room().kind.Mode == Rollback
	if tag == wire.TagMessage && !isMatch {
		return c.checkMessage(frame)
	}
	if !c.seat.allowance.others.AllowN(c.server.now(), 1) {
		return wire.Byef(wire.OverLimit, "the client has sent more than %d inputs and pings a second", otherFramesPerSecond)
	}
	var err error
	switch {
	case tag == wire.TagPing:
		_, err = wire.DecodePing(frame)
	case tag == wire.TagLeave && len(frame) == 1:
	case isMatch:
		err = checkMatchFrame(frame, c.seat.isSpectator())
	case tag == wire.TagInput && !c.seat.isSpectator():
		_, err = wire.DecodeInput(frame, len(c.room().kind.Actions))
	default:
		err = errNoSuchFrame(tag)
	}
	return refuseMalformed(err)
}

func errNoSuchFrame(tag wire.Tag) error {
	return fmt.Errorf("this client may send no frame of the kind %q", rune(tag))
}

// checkMessage leaves the data to the room, which has to parse it anyway.
func (c *client) checkMessage(frame []byte) *wire.Bye {
	limits := &c.server.limits
	m, err := wire.DecodeMessage(frame)
	switch {
	case err != nil:
		return refuseMalformed(err)
	case c.seat.isSpectator():
		return wire.Byef(wire.Malformed, "a spectator can send no message")
	case m.Size() > limits.MessageBytes:
		return wire.Byef(wire.OverLimit, "the message %q has %d bytes, and the limit is %d", m.Name, m.Size(), limits.MessageBytes)
	case !c.seat.allowance.messages.AllowN(c.server.now(), wire.Cost(m.Size())):
		return wire.Byef(wire.OverLimit, "the client has sent more than %d messages a second", limits.MessagesPerSecond)
	}
	return nil
}

func refuseMalformed(err error) *wire.Bye {
	if err == nil {
		return nil
	}
	return wire.Byef(wire.Malformed, "%v", err)
}
