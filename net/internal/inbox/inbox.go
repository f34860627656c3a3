// Package inbox is what a room, its client and a rollback match share in handing a named message to the game's listeners.
package inbox

import (
	"fmt"
	"log/slog"

	"github.com/jengine-go/jengine/script"
)

// maxUnheardNames bounds the warnings that the other side can cause.
const maxUnheardNames = 10

// Decode reads a message's plain data into a listener's type, strictly. A message with no data gives the zero value.
func Decode[T any](data any) (decoded T, err error) {
	if data != nil {
		err = script.Decode(data, &decoded)
	}
	return decoded, err
}

// Unheard is the names of the messages that the log has been warned of.
type Unheard map[string]bool

// Warn says that nothing listens for a message, once for each of the first few names. sender is "the room", say.
func (u Unheard) Warn(logger *slog.Logger, sender, name string) {
	if u[name] || len(u) >= maxUnheardNames {
		return
	}
	u[name] = true
	logger.Warn(fmt.Sprintf("%s has sent the message %q, and nothing listens for that", sender, name))
}
