package storage

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const (
	extension   = ".json"
	draftPrefix = ".writing-"
)

// Folder returns a backend that keeps each save in a file, in a folder that it makes on the first write.
func Folder(path string) Backend { return folder{path: path} }

type folder struct {
	path string
	err  error // why there is no path
}

var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)

// escape makes text into a name that is safe, and differs from every other, on any file system.
func escape(text string) string {
	var name strings.Builder
	for i, c := range []byte(text) {
		plain := c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '-' || c == '_'
		if plain && (i > 0 || !windowsDevice.MatchString(text)) {
			name.WriteByte(c)
		} else {
			fmt.Fprintf(&name, "%%%02X", c)
		}
	}
	return name.String()
}

func (f folder) file(key string) string { return filepath.Join(f.path, escape(key)+extension) }

func (f folder) Read(key string) ([]byte, error) {
	if f.err != nil {
		return nil, fs.ErrNotExist
	}
	file, err := os.Open(f.file(key))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxSave+1))
}

func (f folder) Write(key string, data []byte) error {
	if err := cmp.Or(f.err, os.MkdirAll(f.path, 0o700)); err != nil {
		return err
	}
	f.sweep()
	draft, err := os.CreateTemp(f.path, draftPrefix)
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = cmp.Or(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), f.file(key))
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return err
	}
	if dir, err := os.Open(f.path); err == nil { // makes the rename outlast a power cut, where the system can
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}

// sweep removes the drafts that crashes have left. A young one may be another process's.
func (f folder) sweep() {
	entries, _ := os.ReadDir(f.path)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), draftPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(f.path, entry.Name()))
		}
	}
}

func (f folder) Delete(key string) error {
	if f.err != nil {
		return nil
	}
	if err := os.Remove(f.file(key)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f folder) Keys() (keys []string, _ error) {
	entries, err := os.ReadDir(f.path)
	if f.err != nil || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		key, _ := url.PathUnescape(strings.TrimSuffix(entry.Name(), extension))
		if checkKey(key) == nil && escape(key)+extension == entry.Name() && !entry.IsDir() {
			keys = append(keys, key)
		}
	}
	return keys, err
}
