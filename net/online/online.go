package online

import (
	"cmp"
	"errors"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/inbox"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Name is the package's name.
const Name = "jengine-online"

// Options say which room to join, and as whom. With none, the client gets a seat in any public room of the kind.
type Options struct {
	Match    map[string]any `doc:"Joins only a room that was made for the same, as in {map = \"forest\"}, or else makes one."`
	Private  bool           `doc:"Makes a new room, which others can join only by its code."`
	Code     string         `doc:"Joins the room that has this code. An empty one counts as none."`
	Spectate bool           `doc:"Watches a room that exists, and sends it nothing."`
	Auth     string         `doc:"For the server's hook that authenticates, and not for the room."`
	Player   any            `doc:"Any data for the room, such as a name."`
}

// System is the package's Go API: one engine's client, which is in one room at a time.
type System struct {
	host     *pack.Host
	conn     *net.Conn
	clock    networkClock
	replicas *replicas
	lister   *lister

	session session
	present session // as it really is, whatever has been restored
	aim     pack.Vec

	unheard     inbox.Unheard
	matchFrames [][]byte // a rollback room's, in this frame
}

// session is the client's side of one stay in a room. Its slices and maps are replaced or appended to, never changed, so a copy
// shares them safely. A save holds none of it.
type session struct {
	link      link           `keep:"memory"`
	playback  playback       `keep:"memory"`
	hands     hands          `keep:"memory"`
	inbox     []wire.Message `keep:"-"`      // that the picture has reached, and that no listener has had
	number    int            `keep:"memory"` // counts joins and leaves, so that a loop notices when a listener has made one
	announced Status         `keep:"memory"`
}

func (s *session) seat() int {
	if s.link.welcome == nil {
		return 0
	}
	return s.link.welcome.Seat
}

// errNoPackage is for the two calls that a game begins with, Join and List.
var errNoPackage = errors.New("the engine lacks the package " + Name + ": give it jengine.WithPackages(net.New(), online.New())")

// From returns the engine's client, or nil if it lacks the package.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package. It connects through jengine-net, and so with that package's options.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Joins a server's room, and shows its entities.",
		Dependencies: []string{net.Name, transform.Name}, Optional: []string{input.Name},
	}, install)
}

func install(h *pack.Host) error {
	s := &System{host: h, conn: net.From(h).NewConn(h), clock: networkClock{host: h}, unheard: inbox.Unheard{}}
	s.session = session{link: link{status: Left}, announced: Left}
	s.present = s.session
	s.replicas = newReplicas(h, &s.session)
	s.lister = newLister(h)
	pack.Keep(h, "session", &s.session)
	pack.Keep(h, "aim", &s.aim)
	pack.Restored.On(h, func(struct{}) { s.catchUp() })
	pack.FrameStart.On(h, s.startFrame)
	s.installPrediction()
	h.Cleanup(func() { s.session.link.leave(s.conn) })
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// catchUp follows a restore. The room has not gone back, so only the sync test's may rewind the session.
func (s *System) catchUp() {
	s.replicas.reindex()
	if !s.host.Rerunning() {
		s.session = s.present
		s.session.hands.mustCorrect = true
		s.replicas.markStale()
		s.lister.askAgain()
	}
}

// notePresent must follow each change to the session.
func (s *System) notePresent() { s.present = s.session }

// Join leaves any room, and asks the server at a ws:// or wss:// URL for a seat in a room of a kind. In a browser the URL may be
// relative to the page. It fails only for an empty URL, options that cannot be sent, or an engine that lacks the package:
// [System.Status] tells how the rest goes. The client stays in the room when its scene changes.
func (s *System) Join(url, kind string, options Options) error {
	if s == nil {
		return errNoPackage
	}
	hello := wire.Hello{
		Game: s.host.GameName(), GameVersion: s.host.GameVersion(), Kind: kind,
		Code: options.Code, Private: options.Private, Spectate: options.Spectate, Auth: options.Auth,
	}
	match, matchErr := wire.Sendable(options.Match)
	player, playerErr := wire.Sendable(options.Player)
	if err := cmp.Or(plaindata.At("match", matchErr), plaindata.At("player", playerErr), options.check(url)); err != nil {
		return err
	}
	hello.Match, _ = match.(map[string]any)
	hello.Player = player
	frame, err := hello.Encode()
	if err != nil {
		return err
	}
	s.Leave()
	s.session.link = link{status: Joining, entry: url, hello: &hello, firstFrame: frame}
	s.session.link.dial(s.conn, url)
	if s.session.announced != Joining {
		s.session.announced = "" // so that the outcome is told, even if it comes at once and is that of the last join
	}
	s.notePresent()
	return nil
}

func (o Options) check(url string) error {
	switch {
	case url == "":
		return errors.New("the URL is empty")
	case o.Private && (o.Code != "" || o.Spectate):
		return errors.New("private makes a new room, so it goes with neither code nor spectate")
	}
	return nil
}

// Leave gives up the seat, after sending the messages that are queued. The room's entities go as the next frame starts.
func (s *System) Leave() {
	s.session.link.leave(s.conn)
	s.session = session{link: link{status: Left}, number: s.session.number + 1, announced: s.session.announced}
	s.replicas.markStale()
	s.notePresent()
}

// Seat returns the number of the client's seat, from 1. It is 0 for a spectator, and outside a room.
func (s *System) Seat() int { return s.session.seat() }

// Room describes the room as it was when the client last connected, or returns false outside one.
func (s *System) Room() (net.RoomInfo, bool) {
	if welcome := s.session.link.welcome; welcome != nil {
		return welcome.Room, true
	}
	return net.RoomInfo{}, false
}

// Ping returns the seconds that a message takes to the room and back, with the waits for a tick there and a frame here.
func (s *System) Ping() float64 { return s.session.link.ping }

// Silence returns the seconds since the room's last patch or answer came, or 0 outside a room. A prediction goes on through a
// silence, so tell the player of one that passes half a second: the status changes only after four. Allow more at a patch rate
// of 1 or 2, and in a rollback room that waits for players, which may be heard only once a second.
func (s *System) Silence() float64 {
	switch l := &s.session.link; l.status {
	case Joined, Reconnecting:
		return l.clock - l.joinedUntil
	default:
		return 0
	}
}
