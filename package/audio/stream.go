package audio

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"weak"

	"github.com/jengine-go/jengine/package/audio/internal/soundfile"
)

const (
	blockFrames = 2048 // decoded at a time: 46 ms at 44.1 kHz
	keptBlocks  = 8
)

var errFileChanged = errors.New("the file has changed since it was first read")

// scannedFile is a file whose layout is known, so that it can be streamed. Any goroutine may use it.
type scannedFile struct {
	assets fs.FS
	path   string
	size   int64
	layout *soundfile.Layout
	held   *content // a short sound's copy in memory, which is kept

	mu     sync.Mutex
	shared weak.Pointer[content] // a copy in memory, for as long as something else holds it
}

// scanFile measures a file. Errors start with its path.
func scanFile(assets fs.FS, path string, c *content) (*scannedFile, error) {
	layout, err := soundfile.Scan(c, c.size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &scannedFile{assets: assets, path: path, size: c.size, layout: layout}
	f.share(c)
	if f.isShort() && c.file == nil {
		f.held = c
	}
	return f, nil
}

// isShort reports whether the sound takes little memory when it is decoded whole.
func (f *scannedFile) isShort() bool { return f.layout.Frames <= maxShortSeconds*f.layout.Rate }

func (f *scannedFile) sound() *Sound {
	return soundOfFile(f.layout, func(skipped int) Sound { return Sound{file: f, skipped: skipped} })
}

func (f *scannedFile) share(c *content) {
	if c.file == nil {
		f.shared = weak.Make(c)
	}
}

// open returns the content that was scanned.
func (f *scannedFile) open() (*content, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if c := f.shared.Value(); c != nil {
		return c, nil
	}
	c, err := openContent(f.assets, f.path)
	if err != nil {
		return nil, err
	}
	if c.size != f.size {
		return nil, fmt.Errorf("%s: %w", f.path, errFileChanged)
	}
	f.share(c)
	return c, nil
}

// block is a run of a sound's frames, from first up to end. Its samples never change.
type block struct {
	first, end int
	samples    []int16
}

func (b block) holds(frame int) bool { return frame >= b.first && frame < b.end }

// blockStart returns the first frame of the block of a stream that holds a frame.
func blockStart(frame int) int { return frame - frame%blockFrames }

// stream decodes a sound for one track, as the device asks for it.
type stream struct {
	sound *Sound
	fail  func(error) // told of the first error; what cannot be decoded is silent

	mu      sync.Mutex // the device's goroutine reads, and the engine's closes
	content *content   // nil until the first read
	reader  *soundfile.Reader
	blocks  []block // the one that was used last is last
	failed  bool
	closed  bool
}

func newStream(sound *Sound, fail func(error)) *stream { return &stream{sound: sound, fail: fail} }

// blockAt returns the block that holds a frame.
func (s *stream) blockAt(frame int) block {
	s.mu.Lock()
	defer s.mu.Unlock()
	var found block
	if i := slices.IndexFunc(s.blocks, func(b block) bool { return b.holds(frame) }); i >= 0 {
		found = s.blocks[i]
		s.blocks = slices.Delete(s.blocks, i, i+1)
	} else {
		found = s.decodeBlock(blockStart(frame))
	}
	if len(s.blocks) == keptBlocks {
		s.blocks = slices.Delete(s.blocks, 0, 1)
	}
	s.blocks = append(s.blocks, found)
	return found
}

func (s *stream) decodeBlock(first int) block {
	b := block{first: first, end: min(first+blockFrames, s.sound.frames)}
	b.samples = make([]int16, (b.end-b.first)*s.sound.channels)
	if s.closed {
		return b
	}
	if err := s.read(b); err != nil && !s.failed {
		s.failed = true
		s.fail(err)
	}
	return b
}

func (s *stream) read(into block) error {
	file := s.sound.file
	if s.content == nil {
		if s.failed { // to try at every block would cost too much; the next track tries again
			return nil
		}
		c, err := file.open()
		if err != nil {
			return err
		}
		s.content = c
		s.reader = file.layout.NewReader(c)
	}
	if err := s.reader.ReadAt(into.samples, s.sound.skipped+into.first); err != nil {
		return fmt.Errorf("%s: %w", file.path, err)
	}
	return nil
}

func (s *stream) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.content != nil {
		s.content.close()
	}
}
