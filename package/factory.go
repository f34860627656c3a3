package pack

import (
	"io"
	"log/slog"
)

// Factory makes engines of one game, as a server does for its rooms. jengine.Factory returns one, and an engine from jengine.New
// has its own game's as a resource. Any goroutine may call it, and whoever does closes the engine.
type Factory func(Launch) (*Host, error)

// Launch says how one of a [Factory]'s engines differs from the game as its options have it.
type Launch struct {
	// Scene is the first scene. If it is empty there is none, whatever the project says.
	Scene string
	Seed  uint64
	// Packages are added. Each takes the place of the game's own of that name.
	Packages []Package
	// Logger and Output, unless they are nil, take the place of the game's.
	Logger *slog.Logger
	Output io.Writer
}
