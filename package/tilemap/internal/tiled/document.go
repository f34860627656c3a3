package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// document is a map, a tileset or a template. Whatever its format, data has the shape of Tiled's JSON.
type document struct {
	data   any
	locate func(error) error // adds the file and the line to an error about a place in data
}

// openDocument parses a file. It tells XML from JSON by the first character, and not by the file's name.
func openDocument(files fs.FS, name string) (*document, error) {
	data, err := plaindata.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB: save its layers compressed", name, maxFileBytes>>20)
	}
	if text := plaindata.Text(data); bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return openXML(name, text)
	}
	file, err := plaindata.ParseJSON(name, data)
	if err != nil {
		return nil, err
	}
	return &document{data: file.Data, locate: func(err error) error { return file.Locate(err) }}, nil
}

// readReferencedFile reads a file that another refers to. Its error is flattened to text, so that the
// referring file does not take the place in it for one of its own.
func readReferencedFile(files fs.FS, name string, read func(data any) error) error {
	doc, err := openDocument(files, name)
	if err != nil {
		return err
	}
	if err := read(doc.data); err != nil {
		return errors.New(doc.locate(err).Error())
	}
	return nil
}

// ResolvePath returns the path that a file means by a relative one. It accepts the backslashes of Windows.
func ResolvePath(file, relative string) string {
	relative = strings.ReplaceAll(relative, `\`, "/")
	if relative == "" || path.IsAbs(relative) {
		return relative
	}
	return path.Join(path.Dir(file), relative)
}
