package online

import pack "github.com/jengine-go/jengine/package"

// Status is how a client stands with its room.
type Status string

// The statuses.
const (
	Left         Status = "left"         // it is in no room: it has joined none, has left, or the room has let it go
	Joining      Status = "joining"      // until the room's first patch, or with rollback until it has its seat
	Joined       Status = "joined"       // the room's entities are there
	Reconnecting Status = "reconnecting" // its seat is held, and the room's entities stand still
	Failed       Status = "failed"       // it was refused, or has lost its seat
)

// Enum lists the statuses, for tools.
func (Status) Enum() []string {
	return []string{string(Left), string(Joining), string(Joined), string(Reconnecting), string(Failed)}
}

// StatusChanged carries the new status, as a frame starts. [Joined] comes after the first entities, and before the first messages.
var StatusChanged = pack.NewHook[Status]("online.StatusChanged")

// Cause says why a client has failed, or why its room has let it go, for a program to act on.
type Cause string

// The causes.
const (
	CauseNone        Cause = ""            // the client has not failed, and was not let go
	CauseVersion     Cause = "version"     // the server has another version of the game or of the wire format
	CauseGame        Cause = "game"        // it hosts another game
	CauseDenied      Cause = "denied"      // its hook for authenticating has refused the client
	CauseNoRoom      Cause = "no_room"     // there is no such kind or code, or the seat is gone
	CauseFull        Cause = "full"        // the room is full or locked, or the server is at a limit
	CauseUnavailable Cause = "unavailable" // the server cannot be reached, or is shutting down
	CauseMalformed   Cause = "malformed"   // one side has sent what the other cannot take
	CauseLimit       Cause = "limit"       // the client has sent too much, or read too little
	CauseKicked      Cause = "kicked"      // by the room, or by a newer connection to the seat
	CauseEnded       Cause = "ended"       // the room is over, or the server has stopped
	CauseFailed      Cause = "failed"      // the room or the match has broken
)

// Enum lists the causes, for tools.
func (Cause) Enum() []string {
	return []string{
		string(CauseNone), string(CauseVersion), string(CauseGame), string(CauseDenied), string(CauseNoRoom), string(CauseFull),
		string(CauseUnavailable), string(CauseMalformed), string(CauseLimit), string(CauseKicked), string(CauseEnded), string(CauseFailed),
	}
}

// Status returns how the client stands.
func (s *System) Status() Status { return s.session.link.status }

// Reason returns why the client has failed, or why its room has let it go, in words for a player. Otherwise it is empty.
// What went wrong with a connection goes to the log.
func (s *System) Reason() string { return s.session.link.ending.Reason }

// Cause returns why the client has failed, or why its room has let it go, as a word for a program.
func (s *System) Cause() Cause { return Cause(s.session.link.ending.Cause) }
