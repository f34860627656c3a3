package net

// queue is a list of messages that keeps within the limits.
type queue struct {
	messages []Message
	bytes    int
}

// fits reports whether a list of count messages and so many bytes has room for one more of a size.
func (l *Limits) fits(count, bytes, size int) bool {
	return count == 0 || count < l.QueueMessages && bytes+size <= l.QueueBytes
}

func (q *queue) push(m Message, l *Limits) bool {
	if !l.fits(len(q.messages), q.bytes, len(m.Data)) {
		return false
	}
	q.messages, q.bytes = append(q.messages, m), q.bytes+len(m.Data)
	return true
}

func (q *queue) take() []Message {
	taken := q.messages
	*q = queue{}
	return taken
}

// news is what a transport keeps for its next Poll.
type news struct {
	opening, ending *Event
	arrived         queue
	dropped, unsent int
}

func (n *news) take() []Event {
	var events []Event
	if count := len(n.arrived.messages); count > 0 {
		events = make([]Event, 0, count+1)
	}
	if n.opening != nil {
		events = append(events, *n.opening)
	}
	for _, m := range n.arrived.messages {
		events = append(events, Event{Kind: EventMessage, Message: m})
	}
	if n.dropped+n.unsent > 0 {
		events = append(events, Event{Kind: EventLoss, Dropped: n.dropped, Unsent: n.unsent})
	}
	if n.ending != nil {
		events = append(events, *n.ending)
	}
	*n = news{}
	return events
}
