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
	// Rules are those that it was made under, and that it plays under.
	Rules pack.Rules
	// CutOff says that the file ends early, as it does when the game has crashed.
	CutOff bool

	records []byte // the unpacked stream, after its header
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
	fileVersion, err := readVersion(buffered)
	if err != nil {
		return nil, err
	}
	stream, err := unpack(buffered)
	r := &Recording{CutOff: errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)}
	if err == nil || r.CutOff {
		err = r.scan(stream, fileVersion)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the recording cannot be read: %w", err)
	case r.CutOff && r.Frames == 0:
		return nil, errors.New("the recording is cut off before its first frame")
	}
	return r, nil
}

// readVersion reads the file's first line, and returns an error unless it begins a recording that can be played.
func readVersion(from *bufio.Reader) (int, error) {
	line, err := from.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return 0, err
	}
	number, hasMagic := strings.CutPrefix(strings.TrimSuffix(string(line), "\n"), magic)
	given, err := strconv.Atoi(number)
	switch {
	case !hasMagic || err != nil:
		return 0, errors.New("not a jengine recording")
	case given < 1 || given > version:
		return 0, fmt.Errorf("the recording is of version %d, and jengine %s reads versions 1 to %d", given, pack.Version, version)
	}
	return given, nil
}

// unpack returns the gzip stream's contents. If the stream is cut off, it returns what there is as well as the error.
func unpack(from io.Reader) ([]byte, error) {
	packed, err := gzip.NewReader(from)
	if err != nil {
		return nil, err
	}
	stream, err := io.ReadAll(io.LimitReader(packed, maxStreamBytes+1))
	if len(stream) > maxStreamBytes {
		return nil, errTooLong
	}
	return stream, err
}

// scan fills the recording from its unpacked stream. It checks every record, so that playing meets no bad one.
func (r *Recording) scan(stream []byte, fileVersion int) error {
	d := decoder{data: stream}
	r.Rules = pack.RulesPlatform
	if fileVersion >= 2 {
		rules := d.uvarint()
		if d.err == nil && (rules < 1 || rules > uint64(pack.RulesNewest)) {
			return fmt.Errorf("it was made under rules %d, and jengine %s has rules 1 to %d", rules, pack.Version, pack.RulesNewest)
		}
		r.Rules = pack.Rules(rules)
	}
	r.Seed = d.uvarint()
	r.Game = d.text()
	r.records = d.data
	for {
		f, more := d.frame()
		validTime := f.hasTime && f.dt >= 0
		if more && !validTime {
			d.fail(errors.New("it has no length"))
		}
		expectedEnd := r.CutOff && errors.Is(d.err, errTruncated)
		if d.err != nil && !expectedEnd {
			return fmt.Errorf("frame %d: %w", r.Frames+1, d.err)
		}
		// The frame in which a file is cut off may have lost its input, and would then play differently. But if it
		// has some, it counts: that may be what hung the game.
		mayLackInput := r.CutOff && !more && !f.hasHashes && len(f.events) == 0
		if f.hasTime && !mayLackInput {
			r.Frames++
		}
		if !more {
			return nil
		}
	}
}
