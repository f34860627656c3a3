package online

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
)

// listed carries a server's answer to those who have asked it.
var listed = pack.NewHook[listing]("online.List")

type listing struct {
	url   string
	rooms []net.RoomInfo
	err   error
}

// lister asks servers for their rooms, one at a time, on a connection of its own.
type lister struct {
	host  *pack.Host
	conn  *net.Conn
	state listerState
}

type listerState struct {
	urls    []string `keep:"memory"` // the first is being asked
	seconds float64  `keep:"memory"` // since it was
	pieces  []byte   `keep:"memory"`
}

func newLister(h *pack.Host) *lister {
	l := &lister{host: h, conn: net.From(h).NewConn(h)}
	pack.Keep(h, "lister", &l.state)
	return l
}

// List asks a server for its public rooms, of which it gives up to 1,000. It calls fn once, as a later frame starts, unless h's
// owner has ended by then. It works whether or not the client is in a room.
func List(h *pack.Host, url string, fn func(rooms []net.RoomInfo, err error)) {
	if From(h) == nil {
		h.Report(errNoPackage)
		return
	}
	var listener *pack.Listener
	listener = listed.On(h, func(answer listing) {
		if answer.url == url {
			listener.Cancel()
			fn(answer.rooms, answer.err)
		}
	})
	From(h).lister.ask(url)
}

func (l *lister) isWaiting() bool { return len(l.state.urls) > 0 }

func (l *lister) ask(url string) {
	if slices.Contains(l.state.urls, url) {
		return
	}
	l.state.urls = append(l.state.urls, url)
	if len(l.state.urls) == 1 {
		l.dial()
	}
}

// askAgain follows a restore, which may have brought back a question whose connection is gone.
func (l *lister) askAgain() {
	if l.isWaiting() {
		l.dial()
	}
}

func (l *lister) dial() {
	l.state = listerState{urls: l.state.urls}
	l.conn.Connect(l.state.urls[0])
	l.conn.Drain()
	frame, _ := wire.Hello{Game: l.host.GameName(), GameVersion: l.host.GameVersion(), List: true}.Encode() // as in link.dial
	_ = l.conn.SendBinary(frame)
}

func (l *lister) poll(dt float64) {
	if !l.isWaiting() {
		return
	}
	l.state.seconds += dt
	rooms, err := l.read()
	if rooms == nil && err == nil {
		return
	}
	answer := listing{url: l.state.urls[0], rooms: rooms, err: err}
	l.conn.Close()
	l.state.urls = l.state.urls[1:]
	if l.isWaiting() {
		l.dial()
	}
	listed.Emit(l.host, answer)
}

// read returns nil twice while there is no answer yet.
func (l *lister) read() (rooms []net.RoomInfo, err error) {
	for _, m := range l.conn.Drain() {
		var frame []byte
		frame, l.state.pieces, err = wire.Join(l.state.pieces, m.Data)
		if err != nil {
			return nil, err
		}
		if frame != nil {
			return decodeListing(frame)
		}
	}
	switch state := l.conn.State(); {
	case state != net.Connecting && state != net.Connected:
		return nil, fmt.Errorf("the server cannot be reached: %w", cmp.Or(l.conn.Err(), net.ErrNotConnected))
	case l.state.seconds > joinTime:
		return nil, fmt.Errorf("the server has sent nothing for %v seconds", joinTime)
	}
	return nil, nil
}

func decodeListing(frame []byte) ([]net.RoomInfo, error) {
	switch wire.TagOf(frame) {
	case wire.TagListing:
		answer, err := wire.DecodeControl[wire.Listing](frame)
		return append([]net.RoomInfo{}, answer.Rooms...), err
	case wire.TagBye:
		bye, err := wire.DecodeControl[wire.Bye](frame)
		return nil, cmp.Or[error](err, &bye)
	}
	return nil, errors.New("the answer is not that of a jengine server")
}
