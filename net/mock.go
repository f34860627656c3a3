package net

// MockTransport is a [Transport] with no socket, on which a test plays the server. Pass its Dial method to
// [WithDialer]. The zero value is ready. Use it from the goroutine that pumps.
type MockTransport struct {
	// Dialed lists the URLs that were connected to, and Sent the messages that were sent to any of them.
	Dialed []string
	Sent   []Message
	// Closed says whether the latest connection has been closed.
	Closed bool
	// SendErr, if it is set, refuses every message.
	SendErr error

	events []Event
}

// Dial starts a new connection on the mock, which serves one at a time. For more, dial a mock for each.
func (m *MockTransport) Dial(url string) Transport {
	m.Dialed = append(m.Dialed, url)
	m.Closed = false
	return m
}

// Open accepts the connection.
func (m *MockTransport) Open() { m.Emit(Event{Kind: EventOpen}) }

// Receive makes text messages arrive.
func (m *MockTransport) Receive(texts ...string) {
	for _, text := range texts {
		m.Emit(Event{Kind: EventMessage, Message: Message{Data: []byte(text)}})
	}
}

// Emit makes any events happen, at the next pump.
func (m *MockTransport) Emit(events ...Event) { m.events = append(m.events, events...) }

// Send adds to Sent.
func (m *MockTransport) Send(message Message) error {
	if m.SendErr == nil {
		m.Sent = append(m.Sent, message)
	}
	return m.SendErr
}

// Poll returns the events emitted since the last call.
func (m *MockTransport) Poll() []Event {
	events := m.events
	m.events = nil
	return events
}

// Close sets Closed, and forgets the events that were not polled.
func (m *MockTransport) Close() {
	m.Closed = true
	m.events = nil
}
