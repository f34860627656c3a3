package pack

import (
	"io/fs"

	"github.com/jengine-go/jengine/internal/codec"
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
