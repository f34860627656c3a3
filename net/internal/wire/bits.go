package wire

import (
	"errors"
	"math/bits"
)

// bitWriter packs numbers of any width, highest bit first.
type bitWriter struct {
	bytes []byte
	free  int // the low bits of the last byte that are not yet written
}

// write appends the low bits of a value.
func (w *bitWriter) write(value uint64, width int) {
	for width > 0 {
		if w.free == 0 {
			w.bytes = append(w.bytes, 0)
			w.free = 8
		}
		size := min(width, w.free)
		width -= size
		w.free -= size
		chunk := value >> width & (1<<size - 1)
		w.bytes[len(w.bytes)-1] |= byte(chunk << w.free)
	}
}

func (w *bitWriter) flag(on bool) {
	if on {
		w.write(1, 1)
	} else {
		w.write(0, 1)
	}
}

// golomb appends a number below 2^62 in the exponential Golomb code of an order. One below 2^order takes order+1 bits, and each
// doubling takes two more.
func (w *bitWriter) golomb(value uint64, order int) {
	shifted := value + 1<<order
	width := bits.Len64(shifted)
	w.write(0, width-order-1)
	w.write(shifted, width)
}

func (w *bitWriter) count(count int) { w.golomb(uint64(count), 0) }

// bitReader undoes a bitWriter. After its first error it gives only zeros.
type bitReader struct {
	bytes []byte
	at    int // how many bits have been read
	err   error
}

func (r *bitReader) left() int { return 8*len(r.bytes) - r.at }

func (r *bitReader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.at = 8 * len(r.bytes)
}

func (r *bitReader) read(width int) uint64 {
	if width > r.left() {
		r.fail(errShort)
		return 0
	}
	var value uint64
	for width > 0 {
		unread := 8 - r.at%8
		size := min(width, unread)
		chunk := uint64(r.bytes[r.at/8]) >> (unread - size) & (1<<size - 1)
		value = value<<size | chunk
		width -= size
		r.at += size
	}
	return value
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

func (r *bitReader) golomb(order int) uint64 {
	width := order
	for !r.flag() {
		width++
		if width > 62 {
			r.fail(errors.New("a number is too long"))
		}
		if r.err != nil {
			return 0
		}
	}
	return (1<<width | r.read(width)) - 1<<order
}

// count reads a number that may be at most most.
func (r *bitReader) count(most int) int {
	count := r.golomb(0)
	if most < 0 || count > uint64(most) {
		r.fail(errors.New("a count or a place is out of range"))
		return 0
	}
	return int(count)
}
