package plaindata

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

// maxFileSize is the most that ReadFile reads from one file.
const maxFileSize = 64 << 20

// CleanPath turns a path as people type it ("./a\b.png") into one for an fs.FS.
func CleanPath(name string) string {
	return path.Clean(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// ReadFile returns a file of at most 64 MiB as it is, by a path as people type it. Errors start with its name, and for
// a missing file they suggest the one that was probably meant. A nil fsys has no files.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	if fsys == nil {
		return nil, fmt.Errorf("%s: %w: no project was given", name, fs.ErrNotExist)
	}
	if name == "" {
		return nil, errors.New("the file's name is empty")
	}
	if !fs.ValidPath(CleanPath(name)) {
		return nil, fmt.Errorf("%s: the path leads out of the project", name)
	}
	f, err := fsys.Open(CleanPath(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missingFileError{fsys, name}
	}
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", name, maxFileSize>>20)
	}
	return data, nil
}

// Text returns a file's text as UTF-8 with no byte order mark. UTF-16 is known by its mark.
func Text(data []byte) []byte {
	marked := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	if !marked("\xef\xbb\xbf") && !marked("\xff\xfe") && !marked("\xfe\xff") {
		return data // with no copy
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad units become U+FFFD
	return text
}
