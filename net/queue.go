package net

// queue is a list of messages that keeps within the limits.
type queue struct {
	messages []Message
	bytes    int // the total size of the messages
}

// fits reports whether a list that holds count messages, of usedBytes in all, has room for one more of newBytes.
// An empty list takes a message of any size.
func (l *Limits) fits(count, usedBytes, newBytes int) bool {
	if count == 0 {
		return true
	}
	return count < l.QueueMessages && usedBytes+newBytes <= l.QueueBytes
}

// push adds a message if there is room for it, and reports whether there was.
func (q *queue) push(m Message, limits *Limits) bool {
	if !limits.fits(len(q.messages), q.bytes, len(m.Data)) {
		return false
	}
	q.messages = append(q.messages, m)
	q.bytes += len(m.Data)
	return true
}

// take empties the queue, and returns what it held.
func (q *queue) take() []Message {
	taken := q.messages
	*q = queue{}
	return taken
}

// pendingEvents is what has happened to a socket since its last Poll.
type pendingEvents struct {
	open, final     *Event
	arrived         queue
	dropped, unsent int
}

// take returns the events in the order that Poll gives them: open, messages, losses, and the final one. It clears them.
func (p *pendingEvents) take() []Event {
	var events []Event
	if count := len(p.arrived.messages); count > 0 {
		events = make([]Event, 0, count+1)
	}
	if p.open != nil {
		events = append(events, *p.open)
	}
	for _, m := range p.arrived.messages {
		events = append(events, Event{Kind: EventMessage, Message: m})
	}
	if p.dropped+p.unsent > 0 {
		events = append(events, Event{Kind: EventLoss, Dropped: p.dropped, Unsent: p.unsent})
	}
	if p.final != nil {
		events = append(events, *p.final)
	}
	*p = pendingEvents{}
	return events
}
