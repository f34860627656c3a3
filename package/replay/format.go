package replay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

const (
	magic   = "jengine replay "
	version = 1

	maxStream = 256 << 20
	maxItems  = 1 << 20 // in one frame
)

// The letters that begin records.
const (
	tagTime    = 't'
	tagInput   = 'i'
	tagOutside = 'o'
	tagHashes  = 'h'
	tagNext    = 'n'
)

var (
	errShort        = errors.New("it ends in the middle of a record")
	errTooLong      = fmt.Errorf("it is over the limit of %d MiB unpacked", maxStream>>20)
	errTooManyItems = fmt.Errorf("a frame is over the limit of %d items", maxItems)
)

// call is one use of [pack.Host.Outside] in a frame.
type call struct {
	channel string
	nth     int
}

type partHash struct {
	part string
	hash uint32
}

// frame is all that happened from the end of one frame to the end of the next.
type frame struct {
	stepped, hashed bool
	dt              float64
	events          []input.Event
	outside         map[call][][]byte
	changed         []partHash
}

type encoder struct {
	data  []byte
	items int // in this frame
}

func (e *encoder) tag(tag byte) {
	if e.data = append(e.data, tag); tag == tagNext {
		e.items = 0
	}
}

func (e *encoder) number(n uint64) { e.data = binary.AppendUvarint(e.data, n) }

func (e *encoder) count(n int) {
	e.items += n
	e.number(uint64(n))
}

func (e *encoder) float(f float64) {
	e.data = binary.LittleEndian.AppendUint64(e.data, math.Float64bits(f))
}

func (e *encoder) text(s string) {
	e.number(uint64(len(s)))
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
		e.number(uint64(event.Kind))
		e.text(string(event.Button))
		e.data = binary.AppendVarint(e.data, int64(event.ID))
		e.float(event.Value)
		e.float(event.Position.X)
		e.float(event.Position.Y)
		e.text(event.Text)
	}
}

func (e *encoder) outside(c call, items [][]byte) {
	e.tag(tagOutside)
	e.text(c.channel)
	e.number(uint64(c.nth))
	e.count(len(items))
	for _, item := range items {
		e.text(string(item))
	}
}

func (e *encoder) hashes(changed []partHash) {
	e.tag(tagHashes)
	e.count(len(changed))
	for _, p := range changed {
		e.text(p.part)
		e.data = binary.LittleEndian.AppendUint32(e.data, p.hash)
	}
}

// decoder keeps its first error, and from then on reads zeros.
type decoder struct {
	data  []byte
	items int // in this frame
	err   error
}

func (d *decoder) fail(err error) {
	if d.data = nil; d.err == nil {
		d.err = err
	}
}

func (d *decoder) take(n uint64) []byte {
	if n > uint64(len(d.data)) {
		d.fail(errShort)
		return make([]byte, 8)
	}
	taken := d.data[:n:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 {
		d.fail(errShort)
		return 0
	}
	d.data = d.data[size:]
	return n
}

func (d *decoder) signed() int {
	n := d.number()
	return int(int64(n>>1) ^ -int64(n&1))
}

func (d *decoder) count() int {
	n := d.number()
	if n > uint64(maxItems-d.items) {
		d.fail(errTooManyItems)
	} else if n > uint64(len(d.data)) {
		d.fail(errShort)
	}
	if d.err != nil {
		return 0
	}
	d.items += int(n)
	return int(n)
}

func (d *decoder) float() float64 { return math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))) }

func (d *decoder) text() string { return string(d.take(d.number())) }

// frame reads up to the start of the next frame, if there is one. A record that is cut off is left out.
func (d *decoder) frame() (f frame, more bool) {
	for d.items = 0; len(d.data) > 0; {
		next := f
		switch tag := d.take(1)[0]; tag {
		case tagNext:
			return f, true
		case tagTime:
			next.stepped, next.dt = true, d.float()
		case tagInput:
			next.events = append(next.events, d.events()...)
		case tagOutside:
			d.outside(&next)
		case tagHashes:
			next.hashed = true
			for range d.count() {
				next.changed = append(next.changed, partHash{d.text(), binary.LittleEndian.Uint32(d.take(4))})
			}
		default:
			d.fail(fmt.Errorf("there is no kind of record %q", tag))
		}
		if d.err == nil {
			f = next
		}
	}
	return f, false
}

func (d *decoder) events() []input.Event {
	events := make([]input.Event, d.count())
	for i := range events {
		events[i] = input.Event{
			Kind: input.EventKind(d.number()), Button: input.Button(d.text()), ID: d.signed(),
			Value: d.float(), Position: pack.V(d.float(), d.float()), Text: d.text(),
		}
	}
	return events
}

func (d *decoder) outside(f *frame) {
	c := call{d.text(), int(d.number())}
	items := make([][]byte, d.count())
	for i := range items {
		items[i] = []byte(d.text())
	}
	if d.err != nil || len(items) == 0 {
		return
	}
	if f.outside == nil {
		f.outside = map[call][][]byte{}
	}
	f.outside[c] = items
}
