// Package wire is the format of what a room's server and its clients say to each other. docs/online-wire.md specifies it.
// It knows nothing of engines or sockets, and every decoder in it may be given any bytes.
//
//   - Joining and leaving: [Hello], [Welcome], [Redirect], [Listing], [Bye].
//   - From a client: [Input], [Message], [Ping].
//   - From a room: [Patch], [Pong], and [Split] for what is large.
//   - In a rollback room: [Follow], [OwnMove], [Tracks], [Hashes], [Desync].
//   - The entities in a patch: [View], [Diff] and [Apply].
package wire

// Version is that of the format. Both sides must have the same.
const Version = 1

// TicksPerSecond is the rate of a room's ticks, and of a client's fixed steps.
const TicksPerSecond = 60

// Tag is the first byte of a frame, which is one binary WebSocket message.
type Tag byte

// The frames that a client sends.
const (
	TagHello   Tag = 'j' // the start of "jengine"
	TagInput   Tag = 'I'
	TagMessage Tag = 'M'
	TagPing    Tag = 'P'
	TagLeave   Tag = 'L'
)

// The frames that a server sends.
const (
	TagWelcome  Tag = 'W'
	TagRedirect Tag = 'R'
	TagListing  Tag = 'D'
	TagBye      Tag = 'B'
	TagPatch    Tag = 'S'
	TagPong     Tag = 'O'
	TagPiece    Tag = 'C'
)

// TagOf returns a frame's tag, or 0 for an empty frame.
func TagOf(frame []byte) Tag {
	if len(frame) == 0 {
		return 0
	}
	return Tag(frame[0])
}
