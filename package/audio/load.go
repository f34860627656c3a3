package audio

import (
	"crypto/sha256"
	"fmt"
	"sync"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// loader returns a function that gives the sound with a name or a path. Any goroutine may call that function.
func (m *Mixer) loader(path string) func() (*Sound, error) {
	key := plaindata.CleanPath(path)
	if m.sounds[key] == nil {
		file := &soundFile{host: m.host, path: path}
		m.sounds[key] = file.load
	}
	return m.sounds[key]
}

// soundFile is a file that is read until it gives a sound, so that one which was missing, locked or half written plays
// once it is there.
type soundFile struct {
	host *pack.Host
	path string

	mu      sync.Mutex
	sound   *Sound
	err     error             // of the latest decoding
	decoded [sha256.Size]byte // the hash of what that was given, so that a damaged file is not decoded at every play
}

func (f *soundFile) load() (*Sound, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.sound != nil {
		return f.sound, nil
	}
	data, err := f.host.ReadFile(f.path)
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256(data)
	if hash == f.decoded {
		return nil, f.err
	}
	f.decoded = hash
	f.sound, err = Decode(data)
	if err != nil {
		f.err = fmt.Errorf("%s: %w", f.path, err)
		return nil, f.err
	}
	return f.sound, nil
}
