package pack

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/datatable"
	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Assets returns the project's assets folder, or nil if the engine has no project.
func (h *Host) Assets() fs.FS { return h.config.Assets }

// ReadFile reads a file of at most 64 MiB, by its path under the assets folder.
func (h *Host) ReadFile(path string) ([]byte, error) { return plaindata.ReadFile(h.Assets(), path) }

// ReadJSON decodes a JSON file strictly over *target. Errors give the file, line and column.
func ReadJSON[T any](h *Host, path string, target *T) error {
	file, err := plaindata.ReadJSON(h.Assets(), path)
	if err != nil {
		return err
	}
	return file.Locate(codec.Decode(file.Data, target))
}

// Setting decodes one of the project's settings over *target, if it is there. Call it in Install:
// a setting that no package asks for is warned of.
func Setting[T any](h *Host, key string, target *T) error {
	h.claimed = append(h.claimed, key)
	if data, ok := h.config.Settings[key]; ok {
		if err := codec.Decode(data, target); err != nil {
			return plaindata.At("settings", plaindata.At(key, err))
		}
	}
	return nil
}

func (h *Host) warnOfUnclaimedSettings() {
	known := append(projectfile.SettingNames(), h.claimed...)
	for _, key := range slices.Sorted(maps.Keys(h.config.Settings)) {
		if !slices.Contains(known, key) {
			h.Logger().Warn(fmt.Sprintf("no package reads the setting %q%s", key, plaindata.Hint(key, known)))
		}
	}
}

type table = datatable.Table

func (h *Host) table(name string) (*table, error) {
	name = strings.TrimSuffix(plaindata.CleanPath(name), ".json")
	if t := h.tables[name]; t != nil {
		return t, nil
	}
	t, err := datatable.Read(h.Assets(), name)
	if err == nil {
		h.tables[name] = t
	}
	return t, err
}

// Rows decodes a data table strictly, each row over a copy of defaults, in the file's order. The table
// "data/foes" is assets/data/foes.json: a list of rows that have an id, or an object keyed by id.
// T needs a string field for the id. The error lists every bad row.
func Rows[T any](h *Host, name string, defaults T) ([]T, error) {
	t, err := h.table(name)
	if err != nil {
		return nil, err
	}
	return datatable.Decode(t, defaults)
}
