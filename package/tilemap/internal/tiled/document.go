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
	locate func(error) error
}

func open(files fs.FS, name string) (*document, error) {
	data, err := plaindata.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	if len(data) > maxFile {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB: save its layers compressed", name, maxFile>>20)
	}
	if text := plaindata.Text(data); bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return openXML(name, text)
	}
	file, err := plaindata.ParseJSON(name, data)
	if err != nil {
		return nil, err
	}
	return &document{file.Data, func(err error) error { return file.Locate(err) }}, nil
}

// openOther reads a file that another refers to. The places in its errors are its own, so they are sealed
// off from the path that the referring file puts in front.
func openOther(files fs.FS, name string, read func(data any) error) error {
	doc, err := open(files, name)
	if err != nil {
		return err
	}
	if err := read(doc.data); err != nil {
		return errors.New(doc.locate(err).Error())
	}
	return nil
}

// beside returns the path that a file means by a relative one.
func beside(file, relative string) string {
	relative = strings.ReplaceAll(relative, `\`, "/")
	if relative == "" || path.IsAbs(relative) {
		return relative
	}
	return path.Join(path.Dir(file), relative)
}
