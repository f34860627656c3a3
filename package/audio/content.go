package audio

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	// maxCopiedBytes is the largest file that is copied into memory while it plays. Saving over it then cannot disturb it.
	maxCopiedBytes = 6 << 20

	maxFileBytes = 256 << 20
)

// content is the bytes of an open file: a copy of them, or else the file itself.
type content struct {
	io.ReaderAt
	size   int64
	copied []byte
	file   *fileReader // nil for a copy, which needs no closing and can be shared
}

// openContent opens a file, by a path as people type it. Errors start with that path.
func openContent(assets fs.FS, path string) (*content, error) {
	size := sizeOf(assets, path)
	if size > maxFileBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", path, maxFileBytes>>20)
	}
	if size == 0 { // ReadFile explains what is wrong, or reads a file whose size is not known
		data, err := plaindata.ReadFile(assets, path)
		if err != nil {
			return nil, err
		}
		return copiedContent(data), nil
	}
	file := &fileReader{assets: assets, path: plaindata.CleanPath(path)}
	if size > maxCopiedBytes {
		return &content{ReaderAt: file, size: size, file: file}, nil
	}
	defer file.close()
	data := make([]byte, size) // a buffer that grew would double the time to the first note
	if _, err := file.ReadAt(data, 0); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return copiedContent(data), nil
}

// sizeOf returns the bytes in a file, or 0 if that cannot be told.
func sizeOf(assets fs.FS, path string) int64 {
	if assets == nil {
		return 0
	}
	info, err := fs.Stat(assets, plaindata.CleanPath(path))
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return max(info.Size(), 0)
}

func copiedContent(data []byte) *content {
	return &content{ReaderAt: bytes.NewReader(data), size: int64(len(data)), copied: data}
}

func (c *content) close() {
	if c.file != nil {
		c.file.close()
	}
}

// fileReader reads a file at any offset. An fs.File need not seek, and one in a zip cannot: to go back in such a file it is
// opened again, and to go forward it is read. It belongs to one goroutine.
type fileReader struct {
	assets fs.FS
	path   string

	file   fs.File // nil until the first read, and after a failure
	offset int64
}

func (r *fileReader) ReadAt(p []byte, offset int64) (int, error) {
	if err := r.moveTo(offset); err != nil {
		r.close()
		return 0, err
	}
	n, err := io.ReadFull(r.file, p)
	r.offset = offset + int64(n)
	return n, err
}

func (r *fileReader) moveTo(offset int64) (err error) {
	if _, seeks := r.file.(io.Seeker); !seeks && offset < r.offset {
		r.close()
	}
	if r.file == nil {
		file, err := r.assets.Open(r.path)
		if err != nil {
			return err
		}
		r.file = file
	}
	if seeker, seeks := r.file.(io.Seeker); seeks {
		_, err = seeker.Seek(offset, io.SeekStart)
		return err
	}
	_, err = io.CopyN(io.Discard, r.file, offset-r.offset)
	return err
}

func (r *fileReader) close() {
	if r.file != nil {
		_ = r.file.Close() // nothing was written
	}
	r.file = nil
	r.offset = 0
}
