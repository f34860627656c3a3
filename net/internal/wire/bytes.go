package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

var (
	errShort    = errors.New("it ends too soon")
	errTrailing = errors.New("it goes on after its end")
)

// maxCount bounds ticks, steps and counts, so that sums of them fit an int on any machine. It is over half a year of ticks.
const maxCount = math.MaxInt32 / 2

// reader takes a frame apart. After its first error it gives only zeros, so a decoder checks once, in finish.
type reader struct {
	rest []byte
	err  error
}

// readerOf starts after a frame's tag.
func readerOf(frame []byte) reader {
	r := reader{rest: frame}
	r.take(1)
	return r
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.rest = nil
}

// take returns the next bytes without copying them, or nil if there are too few.
func (r *reader) take(count int) []byte {
	if count > len(r.rest) {
		r.fail(errShort)
		return nil
	}
	taken := r.rest[:count:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) takeRest() []byte { return r.take(len(r.rest)) }

// number reads an unsigned varint that may be at most most.
func (r *reader) number(most uint64) uint64 {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail(errShort)
		return 0
	}
	if value > most {
		r.fail(fmt.Errorf("it has the number %d where the most is %d", value, most))
		return 0
	}
	r.rest = r.rest[size:]
	return value
}

func (r *reader) count() int { return int(r.number(maxCount)) }

// length reads how many items follow, each of which takes at least a byte.
func (r *reader) length() int { return int(r.number(uint64(len(r.rest)))) }

// signed reads a zigzag varint that is at most most from zero.
func (r *reader) signed(most int64) int64 { return fromZigzag(r.number(toZigzag(most))) }

// sized reads a length, and then that many bytes.
func (r *reader) sized() []byte { return r.take(r.length()) }

// finish returns the first error, with the name of the frame. Bytes that are left over are one.
func (r *reader) finish(name string) error {
	if len(r.rest) > 0 {
		r.fail(errTrailing)
	}
	if r.err != nil {
		return fmt.Errorf("%s is malformed: %w", name, r.err)
	}
	return nil
}

func appendCount(frame []byte, count int) []byte { return binary.AppendUvarint(frame, uint64(count)) }

func appendSized[Text string | []byte](frame []byte, text Text) []byte {
	return append(appendCount(frame, len(text)), text...)
}

// toZigzag gives small numbers of either sign small codes: 0, -1, 1, -2 become 0, 1, 2, 3.
func toZigzag(n int64) uint64 { return uint64(n<<1) ^ uint64(n>>63) }

func fromZigzag(code uint64) int64 { return int64(code>>1) ^ -int64(code&1) }
