package net

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// managedConn is the connection behind one or more bags. The game does not connect it directly: it writes URLs during
// a frame, and as the frame ends reconcile makes the connection match the last one.
type managedConn struct {
	conn      *Conn
	committed urlWrite   // the write that was in force when the last frame ended
	pending   []urlWrite // the writes made since, latest last, and one for each entity at most

	// How much of the connection's Dropped and Unsent counts has been added to the bags' counts.
	reportedDropped, reportedUnsent int
}

// urlWrite is one write of the URL.
type urlWrite struct {
	by      ecs.Entity // zero for a command
	url     string
	changed bool // this write, or one that it replaced, named a URL other than the connection's
}

// wanted returns the write that is in force: the latest one.
func (m *managedConn) wanted() urlWrite {
	if len(m.pending) > 0 {
		return m.pending[len(m.pending)-1]
	}
	return m.committed
}

// addWrite puts a write in force. It replaces any earlier write by the same entity in this frame.
func (m *managedConn) addWrite(write urlWrite) {
	for _, earlier := range m.pending {
		if earlier.by == write.by && earlier.changed {
			write.changed = true
		}
	}
	m.removeWrite(write.by)
	m.pending = append(m.pending, write)
}

// removeWrite undoes the write that an entity made in this frame, if it made one.
func (m *managedConn) removeWrite(by ecs.Entity) {
	m.pending = slices.DeleteFunc(m.pending, func(write urlWrite) bool { return write.by == by })
}

// clearWrites forgets every write, so that no URL is wanted.
func (m *managedConn) clearWrites() {
	m.committed = urlWrite{}
	m.pending = nil
}

// stale reports whether the connection has to be replaced. A URL that changes and changes back within a frame
// keeps a live connection, and retries one that has ended.
func (m *managedConn) stale() bool {
	if m.wanted().url != m.conn.URL() {
		return true
	}
	return !m.conn.live() && slices.ContainsFunc(m.pending, func(write urlWrite) bool { return write.changed })
}

// reconcile makes the connection match the wanted URL. It calls send after connecting and before disconnecting, so
// that queued messages have a connection to go out on in either case.
func (m *managedConn) reconcile(send func()) {
	wanted := m.wanted()
	stale := m.stale()
	m.committed = wanted
	m.pending = nil
	if stale && wanted.url != "" {
		m.conn.Connect(wanted.url)
	}
	send()
	if stale && wanted.url == "" {
		m.conn.Close()
	}
}

// status returns the state that the connection has, or will have when the frame ends, and the text of its error.
func (m *managedConn) status() (state State, reason string) {
	switch {
	case m.wanted().url == "":
		return Disconnected, ""
	case m.stale():
		return Connecting, ""
	case m.conn.Err() != nil:
		return m.conn.State(), m.conn.Err().Error()
	}
	return m.conn.State(), ""
}

// takeLosses returns how many messages have been lost since the last call, coming in and going out.
func (m *managedConn) takeLosses() (dropped, unsent int) {
	dropped = m.conn.Dropped() - m.reportedDropped
	unsent = m.conn.Unsent() - m.reportedUnsent
	m.reportedDropped += dropped
	m.reportedUnsent += unsent
	return dropped, unsent
}
