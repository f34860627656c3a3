package replay

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	pack "github.com/jengine-go/jengine/package"
)

// Recording is a run that has been read. Any number of engines can replay it at once.
type Recording struct {
	Seed   uint64
	Game   string // the project's name
	Frames int    // lower it to stop a replay early
	// CutOff says that the file ends early, as it does when the game has crashed.
	CutOff bool

	records []byte
}

// Open reads a recording from a file.
func Open(path string) (*Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	r, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// Read reads a recording. One that is cut off is no error, if it has a frame.
func Read(from io.Reader) (*Recording, error) {
	buffered := bufio.NewReader(from)
	if err := readVersion(buffered); err != nil {
		return nil, err
	}
	stream, err := unpack(buffered)
	r := &Recording{CutOff: errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)}
	if err == nil || r.CutOff {
		err = r.index(stream)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the recording cannot be read: %w", err)
	case r.CutOff && r.Frames == 0:
		return nil, errors.New("the recording is cut off before its first frame")
	}
	return r, nil
}

func readVersion(from *bufio.Reader) error {
	line, err := from.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return err
	}
	number, ours := strings.CutPrefix(strings.TrimSuffix(string(line), "\n"), magic)
	given, err := strconv.Atoi(number)
	switch {
	case !ours || err != nil:
		return errors.New("not a jengine recording")
	case given != version:
		return fmt.Errorf("the recording is of version %d, and jengine %s reads version %d", given, pack.Version, version)
	}
	return nil
}

func unpack(from io.Reader) ([]byte, error) {
	packed, err := gzip.NewReader(from)
	if err != nil {
		return nil, err
	}
	stream, err := io.ReadAll(io.LimitReader(packed, maxStream+1))
	if len(stream) > maxStream {
		return nil, errTooLong
	}
	return stream, err
}

// index checks every record, and counts the frames.
func (r *Recording) index(stream []byte) error {
	d := decoder{data: stream}
	r.Seed, r.Game = d.number(), d.text()
	r.records = d.data
	for more := true; more; {
		var f frame
		f, more = d.frame()
		if more && !(f.stepped && f.dt >= 0) {
			d.fail(errors.New("it has no length"))
		}
		if d.err != nil && (!r.CutOff || !errors.Is(d.err, errShort)) {
			return fmt.Errorf("frame %d: %w", r.Frames+1, d.err)
		}
		// The frame in which a file is cut off may lack its input. If it has some, that may be what hung the game.
		if f.stepped && (more || !r.CutOff || f.hashed || len(f.events) > 0) {
			r.Frames++
		}
	}
	return nil
}
