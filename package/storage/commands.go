package storage

import (
	"slices"

	"github.com/jengine-go/jengine/script"
)

func (s *Store) registerCommands() {
	p := s.host.Commands().Namespace("Storage", "storage_")
	script.Command2(p, "save(key, value)", "Keeps a value between runs. Saving nil deletes the save.", func(key string, value any) error {
		if value == nil {
			return s.Delete(key)
		}
		return Save(s.host, key, value)
	})
	script.Query2(p, "load(key, default?)", "A saved value, or the default if there is none.", func(key string, value any) (any, error) {
		_, err := Load(s.host, key, &value)
		return value, err
	})
	script.Query1(p, "exists(key)", "Whether there is such a save.", func(key string) (bool, error) {
		keys, err := s.Keys()
		return slices.Contains(keys, key), err
	})
	script.Command1(p, "delete(key)", "Removes a save, if there is one.", s.Delete)
	script.Query0(p, "keys()", "The keys of all the saves, sorted.", s.Keys)
}
