package net

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// line is a connection, and the URL that the game wants it to have.
type line struct {
	conn    *Conn
	settled claim   // what was wanted when the last frame ended
	claims  []claim // made since, latest last, and one for each entity at most

	dropped, unsent int // of the connection's counts, how much the bags have been told
}

// claim is a write of the URL.
type claim struct {
	by      ecs.Entity // zero for a command
	url     string
	strayed bool // it, or one that it replaced, left the connection's URL
}

func (l *line) wish() claim {
	if len(l.claims) > 0 {
		return l.claims[len(l.claims)-1]
	}
	return l.settled
}

func (l *line) claim(c claim) {
	for _, earlier := range l.claims {
		c.strayed = c.strayed || earlier.by == c.by && earlier.strayed
	}
	l.withdraw(c.by)
	l.claims = append(l.claims, c)
}

func (l *line) withdraw(by ecs.Entity) {
	l.claims = slices.DeleteFunc(l.claims, func(c claim) bool { return c.by == by })
}

func (l *line) forget() { l.settled, l.claims = claim{}, nil }

// stale reports whether the connection has to be replaced. A URL that changes and changes back within a frame
// keeps a live connection, and retries one that has ended.
func (l *line) stale() bool {
	return l.wish().url != l.conn.URL() ||
		!l.conn.live() && slices.ContainsFunc(l.claims, func(c claim) bool { return c.strayed })
}

// reconcile makes the connection match the wish, and calls send at the moment when there is one to send on.
func (l *line) reconcile(send func()) {
	wish, stale := l.wish(), l.stale()
	l.settled, l.claims = wish, nil
	if stale && wish.url != "" {
		l.conn.Connect(wish.url)
	}
	send()
	if stale && wish.url == "" {
		l.conn.Close()
	}
}

// status is the state that the connection has, or will have when the frame ends.
func (l *line) status() (state State, reason string) {
	switch {
	case l.wish().url == "":
		return Disconnected, ""
	case l.stale():
		return Connecting, ""
	case l.conn.Err() != nil:
		return l.conn.State(), l.conn.Err().Error()
	}
	return l.conn.State(), ""
}

// losses returns what has been lost since the last call.
func (l *line) losses() (dropped, unsent int) {
	dropped, unsent = l.conn.Dropped()-l.dropped, l.conn.Unsent()-l.unsent
	l.dropped, l.unsent = l.conn.Dropped(), l.conn.Unsent()
	return dropped, unsent
}
