package replay

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/package/input"
)

// decoder reads what an encoder wrote. It keeps its first error and from then on reads zeros, so a caller can read
// a whole record and check for an error once.
type decoder struct {
	data  []byte // not yet read
	items int    // the sum of this frame's counts
	err   error
}

func (d *decoder) fail(err error) {
	d.data = nil
	if d.err == nil {
		d.err = err
	}
}

// take reads n bytes. If there are fewer it fails, and returns enough zeros for any number of a fixed size.
func (d *decoder) take(n uint64) []byte {
	if n > uint64(len(d.data)) {
		d.fail(errTruncated)
		return make([]byte, 8)
	}
	taken := d.data[:n:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) uvarint() uint64 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 {
		d.fail(errTruncated)
		return 0
	}
	d.data = d.data[size:]
	return n
}

// varint reads a signed number, by undoing the zigzag encoding of [binary.AppendVarint].
func (d *decoder) varint() int {
	n := d.uvarint()
	return int(int64(n>>1) ^ -int64(n&1))
}

// count reads the length of a list. It is checked, so it is safe to allocate: each item takes at least a byte.
func (d *decoder) count() int {
	n := d.uvarint()
	if n > uint64(maxFrameItems-d.items) {
		d.fail(errTooManyItems)
	} else if n > uint64(len(d.data)) {
		d.fail(errTruncated)
	}
	if d.err != nil {
		return 0
	}
	d.items += int(n)
	return int(n)
}

func (d *decoder) float() float64 { return math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))) }

func (d *decoder) text() string { return string(d.take(d.uvarint())) }

// frame reads one frame's records, and reports whether another frame follows. A record that is cut off is left out.
func (d *decoder) frame() (f frame, more bool) {
	d.items = 0
	for len(d.data) > 0 {
		updated := f // kept only if the whole record can be read
		switch tag := d.take(1)[0]; tag {
		case tagNextFrame:
			return f, true
		case tagTime:
			updated.hasTime = true
			updated.dt = d.float()
		case tagInput:
			updated.events = append(updated.events, d.events()...)
		case tagOutside:
			d.outside(&updated)
		case tagHashes:
			d.hashes(&updated)
		case tagBackstop:
			updated.backstop = d.text()
		default:
			d.fail(fmt.Errorf("there is no kind of record %q", tag))
		}
		if d.err == nil {
			f = updated
		}
	}
	return f, false
}

// hashes reads a record of hashes into f.
func (d *decoder) hashes(f *frame) {
	f.hasHashes = true
	for range d.count() {
		part := d.text()
		hash := binary.LittleEndian.Uint32(d.take(4))
		f.changedHashes = append(f.changedHashes, partHash{part: part, hash: hash})
	}
}

func (d *decoder) events() []input.Event {
	events := make([]input.Event, d.count())
	for i := range events {
		event := &events[i]
		event.Kind = input.EventKind(d.uvarint())
		event.Button = input.Button(d.text())
		event.ID = d.varint()
		event.Value = d.float()
		event.Position.X = d.float()
		event.Position.Y = d.float()
		event.Text = d.text()
	}
	return events
}

// outside reads a record of outside data into f.
func (d *decoder) outside(f *frame) {
	var call outsideCall
	call.channel = d.text()
	call.index = int(d.uvarint())
	items := make([][]byte, d.count())
	for i := range items {
		items[i] = []byte(d.text())
	}
	if d.err != nil || len(items) == 0 {
		return
	}
	if f.outside == nil {
		f.outside = map[outsideCall][][]byte{}
	}
	f.outside[call] = items
}
