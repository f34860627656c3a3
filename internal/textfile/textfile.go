// Package textfile reads the files that people edit.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most that ReadBytes reads from one file.
const MaxSize = 64 << 20

// Clean turns a path as people type it ("./a\b.png") into one for an fs.FS.
func Clean(name string) string {
	return path.Clean(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// ReadBytes returns a file as it is. Errors start with its name. A nil fsys has no files.
func ReadBytes(fsys fs.FS, name string) ([]byte, error) {
	if fsys == nil {
		return nil, fmt.Errorf("%s: %w: no project was given", name, fs.ErrNotExist)
	}
	if !fs.ValidPath(Clean(name)) {
		return nil, fmt.Errorf("%s: the path leads out of the project", name)
	}
	f, err := fsys.Open(Clean(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missing{fsys, name}
	} else if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", name, MaxSize>>20)
	}
	return data, nil
}

// Decode returns text as UTF-8 with no byte order mark. UTF-16 is known by its mark.
func Decode(data []byte) []byte {
	if !bytes.HasPrefix(data, []byte("\xef\xbb\xbf")) && !bytes.HasPrefix(data, []byte("\xff\xfe")) && !bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return data
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad units become U+FFFD
	return text
}
