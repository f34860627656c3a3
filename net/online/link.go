package online

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
)

// Times are in seconds.
const (
	joinTime    = 15.0 // for a seat, the server's hook and the room's start included
	attemptTime = 3.0  // for one try at reconnecting
	silenceTime = 4.0  // for which a room may send nothing: it answers a ping every second
	pingTime    = 1.0

	firstRetry = 0.1
	lastRetry  = 1.0
)

// link gets a seat and keeps it: it joins, follows a redirection, and reconnects.
type link struct {
	status Status
	ending wire.Bye // why it has ended, if the game did not ask for that

	entry      string        // the URL that the game gave
	url        string        // of the node that has the seat
	hello      *wire.Hello   `keep:"-"`
	firstFrame []byte        `keep:"-"` // that asks for a seat
	token      string        // empty until there is a seat
	welcome    *wire.Welcome `keep:"-"` // the latest

	clock       float64 // since the join began
	isDialed    bool    // there is a connection
	dials       int     // how many there have been
	isConnected bool    // and the room has welcomed it
	heardAt     float64 // when that last had a frame, or was dialled
	joinedUntil float64 // when any connection last had one while the client was joined
	dropped     int     // the Conn's count, when it was dialled
	pieces      []byte  `keep:"-"` // of a frame that is on its way; only ever appended to

	lostAt   float64 // when it was last joined
	trouble  string  // why the last connection ended, if none has been welcomed since
	retryAt  float64
	attempts int

	ping, pingedAt float64
	received       int // how many of the room's messages have come
	outbox         outbox
}

func (l *link) isActive() bool { return l.status != Left && l.status != Failed }

func (l *link) isInMatch() bool { return l.welcome != nil && l.welcome.Match != nil }

func (l *link) isStepped() bool { return l.welcome != nil && l.welcome.Stepped }

// dial connects, and asks for a seat or for the one that it has.
func (l *link) dial(conn *net.Conn, url string) {
	conn.Connect(url)
	conn.Drain() // what the last connection has left
	l.dials++
	frame := l.firstFrame
	if l.token != "" {
		returning := wire.Hello{Game: l.hello.Game, GameVersion: l.hello.GameVersion, Token: l.token, Received: l.received, Attempt: l.dials}
		frame, _ = returning.Encode() // if the token is too long, the server refuses the empty frame
	}
	_ = conn.SendBinary(frame) // an engine's connection fails only in a later poll
	l.isDialed = true
	l.isConnected = false
	l.heardAt = l.clock
	l.dropped = conn.Dropped()
	l.pieces = nil
}

// poll moves on by some seconds, and gives receive each frame that is about the room. It returns why the stay is over, or nil.
func (l *link) poll(conn *net.Conn, dt float64, receive func(frame []byte) error) *wire.Bye {
	l.clock += dt
	l.outbox.refill(dt)
	if !l.isDialed {
		l.retry(conn)
		return nil
	}
	if conn.Dropped() != l.dropped {
		return l.lose(conn, errors.New("frames were lost"))
	}
	for _, m := range conn.Drain() {
		if l.status == Joined || wire.TagOf(m.Data) != wire.TagPong { // pongs alone do not keep it waiting for a first patch
			l.heardAt = l.clock
		}
		isOver, err := l.hear(conn, m.Data, receive)
		if err != nil {
			return l.takeError(conn, err)
		}
		if l.status == Joined {
			l.joinedUntil = l.clock
		}
		if isOver {
			return nil
		}
	}
	return l.checkConnection(conn)
}

// hear takes one frame, and reports whether that has ended its connection.
func (l *link) hear(conn *net.Conn, frame []byte, receive func([]byte) error) (isOver bool, err error) {
	frame, l.pieces, err = wire.Join(l.pieces, frame)
	if frame == nil {
		return false, err
	}
	switch tag := wire.TagOf(frame); {
	case tag == wire.TagBye:
		bye, err := wire.DecodeControl[wire.Bye](frame)
		return true, cmp.Or[error](err, &bye)
	case tag == wire.TagRedirect && !l.isConnected:
		return true, l.follow(conn, frame)
	case tag == wire.TagWelcome && !l.isConnected:
		if err := l.takeSeat(conn, frame); err != nil {
			return false, err
		}
	case !l.isConnected || tag == wire.TagWelcome:
		return false, errors.New("it is not that of a jengine server")
	case tag == wire.TagPong:
		return false, l.takePong(frame)
	}
	return false, receive(frame)
}

func (l *link) follow(conn *net.Conn, frame []byte) error {
	to, err := wire.DecodeControl[wire.Redirect](frame)
	if err != nil {
		return err
	}
	if l.isOverdue() {
		return wire.Byef(wire.Unavailable, "the server's nodes keep sending the client on to each other")
	}
	l.token = to.Token
	l.dial(conn, to.URL)
	return nil
}

func (l *link) takeSeat(conn *net.Conn, frame []byte) error {
	welcome, err := wire.DecodeControl[wire.Welcome](frame)
	if err != nil {
		return err
	}
	if l.welcome == nil { // from here on a stepped server's clients repeat exactly, however long their joins really took
		l.clock = 0
		l.heardAt = 0
	}
	l.trouble = ""
	l.welcome = &welcome
	l.token = welcome.Token
	l.url = conn.URL()
	l.isConnected = true
	l.received = max(welcome.Resent, 0)
	l.pingedAt = l.clock - pingTime
	l.outbox.restart(&welcome)
	return nil
}

func (l *link) isPingDue() bool { return l.clock-l.pingedAt >= pingTime }

// millis is the clock as a ping has it. It starts again every day or so, to stay small.
func (l *link) millis() int { return int(int64(l.clock*1000) % 100_000_000) }

func (l *link) sendPing(conn *net.Conn, newestTick int) {
	l.pingedAt = l.clock
	_ = conn.SendBinary(wire.Ping{Clock: l.millis(), Tick: newestTick, Received: l.received}.Encode()) // as in dial
}

func (l *link) takePong(frame []byte) error {
	pong, err := wire.DecodePong(frame)
	if err != nil {
		return err
	}
	l.outbox.acknowledge(pong.Received)
	if latest := float64(l.millis()-pong.Clock) / 1000; latest >= 0 {
		l.ping = (cmp.Or(l.ping, latest) + latest) / 2
	}
	return nil
}

// takeError acts on the server's last word, or on a frame that cannot be taken. It returns why the stay is over, or nil.
// A node that cannot answer, or take another connection, for now is no reason to give a seat up.
func (l *link) takeError(conn *net.Conn, err error) *wire.Bye {
	bye, isBye := errors.AsType[*wire.Bye](err)
	switch {
	case errors.Is(err, errFlooded), isBye && (bye.Cause == wire.Unavailable || bye.Cause == wire.Full) && l.welcome != nil:
		return l.lose(conn, err)
	case isBye:
		return bye
	}
	return wire.Byef(wire.Malformed, "the server's answer cannot be read: %v", err)
}

// isOverdue reports whether the time to get a seat, or to return to it, has run out.
func (l *link) isOverdue() bool {
	if l.welcome == nil {
		return l.clock > joinTime
	}
	return l.clock-l.lostAt > l.welcome.Hold
}

// checkConnection notices one that has ended or gone quiet.
func (l *link) checkConnection(conn *net.Conn) *wire.Bye {
	patience := attemptTime
	switch {
	case l.isConnected:
		patience = silenceTime
	case l.welcome == nil:
		patience = joinTime
	}
	switch state := conn.State(); {
	case state != net.Connecting && state != net.Connected:
		return l.lose(conn, cmp.Or(conn.Err(), net.ErrNotConnected))
	case l.clock-l.heardAt > patience || l.welcome == nil && l.isOverdue():
		return l.lose(conn, fmt.Errorf("the server has sent nothing for %v seconds", patience))
	}
	return nil
}

// lose drops the connection, and plans the next. It returns why the stay is over, if there is to be none.
func (l *link) lose(conn *net.Conn, why error) *wire.Bye {
	conn.Close()
	l.trouble = why.Error()
	if l.status == Joined { // a connection that never got as far as a patch gains no time
		l.lostAt = l.clock
		l.attempts = 0
	}
	l.isDialed = false
	l.isConnected = false
	l.retryAt = l.clock + min(float64(firstRetry*float64(l.attempts)), lastRetry)
	switch {
	case l.welcome == nil && (l.token == "" || l.isOverdue()):
		return wire.Byef(wire.Unavailable, "the server cannot be reached")
	case l.welcome == nil: // the node that it was sent to does not answer, so it asks again
		l.token = ""
		l.retryAt = l.clock + lastRetry
	case l.isOverdue():
		return wire.Byef(wire.Unavailable, "the connection was lost, and could not be made again")
	case l.status == Joined:
		l.status = Reconnecting
	}
	return nil
}

// retry dials once it is time to. Every other try is at another node, which can tell if the room's own has died.
func (l *link) retry(conn *net.Conn) {
	if l.clock < l.retryAt {
		return
	}
	if l.welcome == nil {
		l.dial(conn, l.entry)
		return
	}
	others := slices.Concat([]string{l.entry}, l.welcome.Nodes)
	others = slices.DeleteFunc(others, func(url string) bool { return url == l.url })
	url := l.url
	if l.attempts%2 == 1 && len(others) > 0 {
		url = others[l.attempts/2%len(others)]
	}
	l.attempts++
	l.dial(conn, url)
}

// end records why the stay is over. One that the room has ended in good order is no failure.
func (l *link) end(conn *net.Conn, bye wire.Bye) {
	wasLetGo := l.status != Joining && (bye.Cause == wire.Ended || bye.Cause == wire.Kicked)
	l.leave(conn)
	*l = link{status: Failed, ending: bye}
	if wasLetGo {
		l.status = Left
	}
}

// leave tells the room, so that it holds no seat, and disconnects.
func (l *link) leave(conn *net.Conn) {
	if l.isConnected && !l.isInMatch() {
		l.outbox.sendAll(conn)
	}
	if l.isDialed {
		_ = conn.SendBinary([]byte{byte(wire.TagLeave)}) // at worst the seat is held for a while
	}
	conn.Close()
}

// transmit sends the messages that may go now.
func (l *link) transmit(conn *net.Conn) error {
	if !l.isConnected || l.isInMatch() {
		return nil
	}
	return l.outbox.transmit(conn)
}
