package storage

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"
	"sync"
)

// Memory returns an empty backend that lasts only as long as the program. Engines can share one.
func Memory() Backend { return &memory{saves: map[string][]byte{}} }

// memory is the Backend that keeps saves in a map. It is locked because engines on several goroutines may share it.
type memory struct {
	mu    sync.Mutex
	saves map[string][]byte
}

func (m *memory) Read(key string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	data, ok := m.saves[key]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return bytes.Clone(data), nil
}

func (m *memory) Write(key string, data []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.saves[key] = bytes.Clone(data)
	return nil
}

func (m *memory) Delete(key string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.saves, key)
	return nil
}

func (m *memory) Keys() ([]string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Collect(maps.Keys(m.saves)), nil
}
