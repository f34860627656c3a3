package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

var errCutShort = errors.New("it is cut short")

// cursor reads the values of a file, or of a part of one, in order. Past the end it gives zeros, and sets err.
type cursor struct {
	data []byte
	err  error
}

// read fills a number, or a struct whose fields are laid out as the file's are.
func (c *cursor) read(value any) {
	size, err := binary.Decode(c.data, binary.LittleEndian, value)
	if err != nil {
		c.fail()
	}
	c.data = c.data[size:]
}

// take returns the next bytes, with no copy.
func (c *cursor) take(count int64) []byte {
	if count < 0 || count > int64(len(c.data)) {
		c.fail()
		return nil
	}
	taken := c.data[:count]
	c.data = c.data[count:]
	return taken
}

// text reads a string, which its length comes before.
func (c *cursor) text() string {
	var length uint16
	c.read(&length)
	return string(c.take(int64(length)))
}

func (c *cursor) fail() {
	c.data = nil
	c.err = errCutShort
}

// inflate returns the first size bytes of a zlib stream. It takes memory only for the bytes that are really there.
func inflate(compressed []byte, size int64) ([]byte, error) {
	stream, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, fmt.Errorf("its pixels are damaged: %w", err)
	}
	data, err := io.ReadAll(io.LimitReader(stream, size))
	if err != nil {
		return nil, fmt.Errorf("its pixels are damaged: %w", err)
	}
	if int64(len(data)) < size {
		return nil, fmt.Errorf("it has %d bytes of pixels, and needs %d", len(data), size)
	}
	return data, nil
}
