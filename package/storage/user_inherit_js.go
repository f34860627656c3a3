package storage

import (
	"io/fs"
	"slices"
	"syscall/js"
)

// deletedMark is what a game stores to hide a shared save that it has deleted. No real save is empty.
const deletedMark = ""

// inheriting is the Backend of a game that may have saves among those that nameless games share. It reads such a save
// until it has its own of that key. It never changes one, since nothing says which game it belongs to.
type inheriting struct{ own, shared localStorage }

func (b inheriting) Read(key string) ([]byte, error) {
	data, err := b.own.Read(key)
	if err != nil {
		return b.shared.Read(key)
	}
	if string(data) == deletedMark {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

func (b inheriting) Write(key string, data []byte) error { return b.own.Write(key, data) }

func (b inheriting) Delete(key string) error {
	if _, err := b.shared.Read(key); err == nil {
		return b.own.Write(key, []byte(deletedMark))
	}
	return b.own.Delete(key)
}

func (b inheriting) Keys() ([]string, error) {
	keys := slices.Concat(b.own.keys(), b.shared.keys())
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), b.isDeleted), nil
}

func (b inheriting) isDeleted(key string) bool { return b.own.item(key).Equal(js.ValueOf(deletedMark)) }
