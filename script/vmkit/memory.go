package vmkit

import (
	"reflect"
	"runtime"
	"runtime/metrics"
	"time"
)

const (
	// Reading how much the process has allocated takes a lock of Go's, so Poll does it only after this long, or this many polls.
	readingInterval = 100 * time.Microsecond
	pollsPerReading = 1000

	// An allocation of at least one part in this many of the limit is checked before it is made.
	largeShare = 8
)

// Memory holds a VM to [script.WithMaxMemory]. Make one with [NewMemory].
//
// Go cannot say who has allocated what. So Memory measures what the VM's scripts reach, and does so whenever the whole process
// has allocated enough, while the VM ran, for the limit to have been passed. Half the limit is allocated between two
// measurements at the least, and each stops at the limit, so their cost grows only as the allocations do.
type Memory struct {
	heap     Heap
	limit    int64
	baseline int64 // what the VM held before any script ran

	held      int64 // at the last measurement
	allocated int64 // by the process since then, while the VM ran

	running bool
	counter [1]metrics.Sample
	total   uint64 // the counter's last reading
	readAt  time.Time
	polls   int // since then
}

// NewMemory returns the Memory for a VM that has its libraries, which are not counted, and has run no script.
func NewMemory(limit int64, heap Heap) *Memory {
	const noLimit = 1 << 62
	m := &Memory{heap: heap, limit: min(limit, noLimit)}
	m.counter[0].Name = "/gc/heap/allocs:bytes"
	m.heap.layouts = map[reflect.Type]*layout{}
	m.baseline, _ = m.heap.size(noLimit)
	return m
}

// Resume is called as an outermost call from Go begins.
func (m *Memory) Resume() {
	if !m.running {
		m.running = true
		m.read()
	}
}

// Pause is called when the VM falls idle, so that others' allocations do not make it measure.
func (m *Memory) Pause() {
	if m.running {
		m.running = false
		m.allocated += m.read()
	}
}

// read returns how much the process has allocated since the last reading.
func (m *Memory) read() int64 {
	metrics.Read(m.counter[:])
	previous := m.total
	m.total = m.counter[0].Value.Uint64()
	m.readAt = time.Now()
	m.polls = 0
	return int64(m.total - previous)
}

// IsDue reports whether the next Poll will measure. A VM that was last found over its limit always is due.
func (m *Memory) IsDue() bool {
	return m.held > m.limit || m.allocated > max(m.limit-m.held, m.limit/2)
}

// Poll reports whether the script may go on. Call it often while one runs.
func (m *Memory) Poll() bool {
	m.polls++
	if m.polls >= pollsPerReading || time.Since(m.readAt) >= readingInterval {
		m.allocated += m.read()
	}
	return !m.IsDue() || m.measure(0)
}

// Reserve reports whether the script may allocate so many bytes at once.
func (m *Memory) Reserve(bytes int64) bool {
	switch {
	case bytes > m.limit:
		return false
	case bytes < m.limit/largeShare:
		return m.Poll()
	}
	m.allocated += m.read()
	return m.held+m.allocated+bytes <= m.limit || m.measure(bytes)
}

// IsSmallPiece reports whether a piece of a string should be copied under a memory limit. A piece keeps the whole string alive,
// and a measurement sees only the piece.
func IsSmallPiece(length, wholeLength int) bool { return length < wholeLength/2 }

// measure reports whether what scripts hold leaves room for so many bytes more.
func (m *Memory) measure(wanted int64) bool {
	room := m.baseline + m.limit - wanted
	size, certain := m.heap.size(m.baseline + m.limit)
	if size > room && certain <= room && m.held <= m.limit {
		runtime.GC() // only a collection tells which functions Go has dropped
		size, _ = m.heap.size(m.baseline + m.limit)
	}
	m.held = size - m.baseline
	m.allocated = 0
	m.read() // measuring allocates too
	return size <= room
}
