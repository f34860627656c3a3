package soundfile

import (
	"bufio"
	"errors"
	"io"
)

// maxPeek is the most bytes that a cursor shows at once. The largest Ogg page fits.
const maxPeek = 64 << 10

// cursor is a place in a file, with a buffer of what follows. While it moves forward, so do its reads.
// Once a read has failed it behaves as at the end of the file, and err says why.
type cursor struct {
	file   io.ReaderAt
	size   int64
	offset int64
	buffer *bufio.Reader
	err    error
}

func newCursor(file io.ReaderAt, size int64) *cursor {
	return &cursor{file: file, size: size, buffer: bufio.NewReaderSize(io.NewSectionReader(file, 0, size), maxPeek)}
}

// left returns how many bytes follow. It is negative after a move past the end.
func (c *cursor) left() int64 {
	if c.err != nil {
		return 0
	}
	return c.size - c.offset
}

// peek returns the next count bytes, or as many as there are. They are good until the next peek.
func (c *cursor) peek(count int) []byte {
	data, err := c.buffer.Peek(int(min(int64(count), max(c.left(), 0))))
	if errors.Is(err, io.EOF) {
		err = errCutOff
	}
	if err != nil {
		c.err = err
	}
	return data
}

func (c *cursor) startsWith(text string) bool { return string(c.peek(len(text))) == text }

func (c *cursor) skip(count int) { c.moveTo(c.offset + int64(count)) }

func (c *cursor) moveTo(offset int64) {
	ahead := offset - c.offset
	c.offset = offset
	if ahead >= 0 && ahead <= int64(c.buffer.Buffered()) {
		_, _ = c.buffer.Discard(int(ahead)) // what is buffered cannot fail
		return
	}
	c.buffer.Reset(io.NewSectionReader(c.file, offset, max(c.size-offset, 0)))
}
