package storage

import (
	"os"
	"path/filepath"
	"strings"

	pack "github.com/jengine-go/jengine/package"
)

// backendName is the name of the package that Use returns.
const backendName = "jengine-storage-backend"

// Backend keeps bytes by key. Write one to put saves elsewhere, such as in a shop's cloud.
type Backend interface {
	// Read returns a save's bytes, or an error that is [fs.ErrNotExist] if there is no such save.
	Read(key string) ([]byte, error)
	// Write replaces a save whole, or leaves it as it was.
	Write(key string, data []byte) error
	// Delete removes a save, and does nothing if there is none.
	Delete(key string) error
	// Keys lists the keys of all the saves, in any order.
	Keys() ([]string, error)
}

// Use returns a package that sends the engine's saves to a backend:
//
//	jengine.WithPackages(storage.Use(storage.Folder(t.TempDir())))
func Use(b Backend) pack.Package {
	return pack.New(pack.Meta{Name: backendName, Version: pack.Version, Description: "Says where saves go."}, func(h *pack.Host) error {
		pack.Provide(h, b)
		return nil
	})
}

// programName is the name of the program's file, which stands in for that of a game that has none.
func programName() string {
	if len(os.Args) == 0 {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}
