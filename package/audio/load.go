package audio

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"sync"

	"github.com/jengine-go/jengine/script/plaindata"
)

// maxShortSeconds is the longest effect that is decoded whole. A longer one is streamed, as music is.
const maxShortSeconds = 30

// use says what a sound is wanted for.
type use int

const (
	asEffect use = iota // it may play many times at once, so a short one is decoded once for all
	asMusic             // it must start at once
)

// loader returns a function that gives the sound with a name or a path. Any goroutine may call that function.
func (m *Mixer) loader(path string) func(use) (*Sound, error) {
	key := plaindata.CleanPath(path)
	if sound, isAdded := m.added[key]; isAdded {
		return func(use) (*Sound, error) { return sound, nil }
	}
	if m.files[key] == nil {
		m.files[key] = &soundFile{assets: m.host.Assets(), path: path}
	}
	return m.files[key].load
}

// reload reads a file again if it has been asked for, and has its music, loops and streams go on from their playheads in the new sound.
// If the file is bad now, that is reported and nothing changes.
func (m *Mixer) reload(key string) {
	old := m.files[key]
	if old == nil {
		return
	}
	fresh := &soundFile{assets: old.assets, path: old.path}
	sound, err := fresh.load(asEffect)
	if err != nil {
		m.host.Report(fmt.Errorf("audio: %w; the old sound stays", err))
		return
	}
	m.files[key] = fresh
	for _, v := range m.voices {
		if v.origin.name == key && v.takesReloads() {
			v.setSound(sound, m.host.Rules())
			v.moveTo(v.position)
		}
	}
}

// streamFailed hears that the device could not decode a part of the sound with a name.
func (m *Mixer) streamFailed(name string, err error) {
	if errors.Is(err, errFileChanged) && m.files[name] != nil { // it was saved, and nothing is watching
		m.reload(name)
		return
	}
	m.host.Report(fmt.Errorf("audio: %w", err))
}

// soundFile is a file that is read until it gives a sound, so that one which was missing, locked or half written plays
// once it is there.
type soundFile struct {
	assets fs.FS
	path   string

	mu    sync.Mutex
	sound *Sound // streamed at first, and decoded whole once it is wanted as a short effect

	// The latest failure, and the checksum of the copy that had it, so that a damaged file is not decoded at every play.
	err     error
	damaged uint32
}

func (f *soundFile) load(as use) (*Sound, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.sound != nil && !mustDecode(f.sound, as) {
		return f.sound, nil
	}
	c, err := f.open()
	if err != nil {
		return nil, err
	}
	defer c.close()
	// Music is only scanned, so it must not hear of what a preload has found by now: that depends on the machine's speed.
	if as == asEffect && f.err != nil && c.copied != nil && crc32.ChecksumIEEE(c.copied) == f.damaged {
		return nil, f.err
	}
	f.sound, f.err = f.read(c, as)
	if f.err != nil {
		f.damaged = crc32.ChecksumIEEE(c.copied)
	}
	return f.sound, f.err
}

// open prefers the copy that a short piece of music holds, which no bad save can have spoiled.
func (f *soundFile) open() (*content, error) {
	if f.sound != nil && f.sound.file.held != nil {
		return f.sound.file.held, nil
	}
	return openContent(f.assets, f.path)
}

func (f *soundFile) read(c *content, as use) (*Sound, error) {
	file, err := scanFile(f.assets, f.path, c)
	if err != nil {
		return nil, err
	}
	if streamed := file.sound(); !mustDecode(streamed, as) {
		return streamed, nil
	}
	sound, err := decodeWhole(file.layout, c)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	return sound, nil
}

// mustDecode reports whether a sound is streamed, and should not be for some use.
func mustDecode(s *Sound, as use) bool { return as == asEffect && s.file != nil && s.file.isShort() }
