package pack

import "sync"

// Post runs fn on the engine's goroutine before the next frame. It may be called from any goroutine.
// What is still waiting when the engine closes never runs. A frame that posts must skip that while [Host.Rerunning].
func (h *Host) Post(fn func()) { h.posted.add(fn) }

func (h *Host) runPosted() {
	for _, fn := range h.posted.takeAll() {
		if !h.closed {
			h.reporter.guard(h.owner.label, "posted function", fn)
		}
	}
}

// mailbox holds the functions that other goroutines have posted.
type mailbox struct {
	mu      sync.Mutex
	waiting []func()
	closed  bool
}

func (m *mailbox) add(fn func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		m.waiting = append(m.waiting, fn)
	}
}

func (m *mailbox) takeAll() []func() {
	m.mu.Lock()
	defer m.mu.Unlock()
	taken := m.waiting
	m.waiting = nil
	return taken
}

// close makes add do nothing, so that a goroutine that outlives the engine does not pile up functions.
func (m *mailbox) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
}
