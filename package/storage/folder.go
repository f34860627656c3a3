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

	"github.com/rogpeppe/go-internal/robustio"
)

const (
	saveExtension = ".json"
	tempPrefix    = ".writing-" // starts the name of a file that is still being written

	// staleTempAge is the age at which a temporary file is taken to be left by a crash. A younger one may belong to
	// another running copy of the game.
	staleTempAge = time.Hour
)

// Folder returns a backend that keeps each save in a file, in a folder that it makes on the first write.
func Folder(path string) Backend { return folder{path: path} }

// folder is the Backend that keeps each save in a file.
type folder struct {
	path string
	err  error // set if the system has no place for saves: the folder then reads as empty, and writes fail with this
}

// windowsDevice matches the names that Windows reserves for devices, and refuses for files.
var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)

// escape makes text into a name that is safe, and differs from every other, on any file system.
func escape(text string) string {
	var name strings.Builder
	for i, c := range []byte(text) {
		// Capitals are escaped too, because some file systems ignore case.
		safe := c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '-' || c == '_'
		startsReservedName := i == 0 && windowsDevice.MatchString(text)
		if safe && !startsReservedName {
			name.WriteByte(c)
		} else {
			fmt.Fprintf(&name, "%%%02X", c)
		}
	}
	return name.String()
}

func fileName(key string) string { return escape(key) + saveExtension }

func (f folder) filePath(key string) string { return filepath.Join(f.path, fileName(key)) }

func (f folder) Read(key string) ([]byte, error) {
	if f.err != nil {
		return nil, fs.ErrNotExist
	}
	file, err := os.Open(f.filePath(key))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	// One byte past the limit is enough for decode to refuse the save.
	return io.ReadAll(io.LimitReader(file, maxSaveBytes+1))
}

// Write fills a temporary file and renames it over the save, so that a crash leaves the old or the new one whole.
func (f folder) Write(key string, data []byte) error {
	if f.err != nil {
		return f.err
	}
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return err
	}
	f.removeStaleTemps()
	temp, err := os.CreateTemp(f.path, tempPrefix)
	if err != nil {
		return err
	}
	err = writeAndClose(temp, data)
	if err == nil {
		// Windows refuses while a virus scanner or an indexer has either file open, so this tries for up to two seconds.
		err = robustio.Rename(temp.Name(), f.filePath(key))
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return err
	}
	f.syncDirectory()
	return nil
}

// writeAndClose writes data through to the disk, and returns the first error. It always closes the file.
func writeAndClose(file *os.File, data []byte) error {
	_, writeErr := file.Write(data)
	syncErr := file.Sync()
	closeErr := file.Close()
	return cmp.Or(writeErr, syncErr, closeErr)
}

// syncDirectory makes a rename outlast a power cut. Not every system can do that, so errors are ignored.
func (f folder) syncDirectory() {
	dir, err := os.Open(f.path)
	if err != nil {
		return
	}
	_ = dir.Sync()
	_ = dir.Close()
}

// removeStaleTemps removes the temporary files that crashes have left. What it cannot remove stays for the next time.
func (f folder) removeStaleTemps() {
	entries, _ := os.ReadDir(f.path)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), tempPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > staleTempAge {
			_ = os.Remove(filepath.Join(f.path, entry.Name()))
		}
	}
}

func (f folder) Delete(key string) error {
	if f.err != nil {
		return nil
	}
	if info, err := os.Lstat(f.filePath(key)); err == nil && info.IsDir() { // not a save, so not ours to remove
		return nil
	}
	return robustio.RemoveAll(f.filePath(key)) // which waits for a scanner, as Write does
}

// Keys skips whatever in the folder Write would not have made.
func (f folder) Keys() ([]string, error) {
	if f.err != nil {
		return nil, nil
	}
	entries, err := os.ReadDir(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var keys []string
	for _, entry := range entries {
		key, _ := url.PathUnescape(strings.TrimSuffix(entry.Name(), saveExtension))
		namedLikeSave := checkKey(key) == nil && fileName(key) == entry.Name()
		if namedLikeSave && !entry.IsDir() {
			keys = append(keys, key)
		}
	}
	return keys, err
}
