package replay

import (
	"encoding/binary"
	"math"

	"github.com/jengine-go/jengine/package/input"
)

// encoder appends records to a buffer. Each method writes the value or the record that it is named for.
type encoder struct {
	data  []byte
	items int // the sum of this frame's counts
}

func (e *encoder) tag(tag byte) {
	e.data = append(e.data, tag)
	if tag == tagNextFrame {
		e.items = 0
	}
}

func (e *encoder) uvarint(n uint64) { e.data = binary.AppendUvarint(e.data, n) }

// count writes the length of a list, which goes toward the frame's limit.
func (e *encoder) count(n int) {
	e.items += n
	e.uvarint(uint64(n))
}

func (e *encoder) float(f float64) {
	e.data = binary.LittleEndian.AppendUint64(e.data, math.Float64bits(f))
}

func (e *encoder) text(s string) {
	e.uvarint(uint64(len(s)))
	e.data = append(e.data, s...)
}

func (e *encoder) time(dt float64) {
	e.tag(tagTime)
	e.float(dt)
}

func (e *encoder) input(events []input.Event) {
	e.tag(tagInput)
	e.count(len(events))
	for _, event := range events {
		e.uvarint(uint64(event.Kind))
		e.text(string(event.Button))
		e.data = binary.AppendVarint(e.data, int64(event.ID))
		e.float(event.Value)
		e.float(event.Position.X)
		e.float(event.Position.Y)
		e.text(event.Text)
	}
}

func (e *encoder) outside(call outsideCall, items [][]byte) {
	e.tag(tagOutside)
	e.text(call.channel)
	e.uvarint(uint64(call.index))
	e.count(len(items))
	for _, item := range items {
		e.text(string(item))
	}
}

func (e *encoder) backstop(message string) {
	e.tag(tagBackstop)
	e.text(message)
}

func (e *encoder) hashes(changed []partHash) {
	e.tag(tagHashes)
	e.count(len(changed))
	for _, p := range changed {
		e.text(p.part)
		e.data = binary.LittleEndian.AppendUint32(e.data, p.hash)
	}
}
