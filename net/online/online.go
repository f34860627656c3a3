package online

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Name is the package's name.
const Name = "jengine-online"

// Status is how a client stands with its room.
type Status string

// The statuses.
const (
	Left         Status = "left"    // it is in no room: it has joined none, has left, or the room has let it go
	Joining      Status = "joining" // until the room's first patch, or with rollback until it has its seat
	Joined       Status = "joined"
	Reconnecting Status = "reconnecting" // its seat is held, and the room's entities stand still
	Failed       Status = "failed"       // it was refused, or has lost its seat
)

// Enum lists the statuses, for tools.
func (Status) Enum() []string {
	return []string{string(Left), string(Joining), string(Joined), string(Reconnecting), string(Failed)}
}

// StatusChanged carries the new status, as a frame starts.
var StatusChanged = pack.NewHook[Status]("online.StatusChanged")

// Options say which room to join, and as whom. With none, the client gets a seat in any public room of the kind.
type Options struct {
	Match    map[string]any `doc:"Joins only a room that was made for the same, as in {map = \"forest\"}, or else makes one."`
	Private  bool           `doc:"Makes a new room, which others can join only by its code."`
	Code     string         `doc:"Joins the room that has this code."`
	Spectate bool           `doc:"Watches a room that exists, and sends it nothing."`
	Auth     string         `doc:"For the server's hook that authenticates, and not for the room."`
	Player   any            `doc:"Any data for the room, such as a name."`
}

// System is the package's Go API.
type System struct {
	host     *pack.Host
	conn     *net.Conn
	clock    networkClock
	replicas *replicas
	lister   *lister

	session session
	present session // as it really is, whatever has been restored
	hands   hands

	matchFrames [][]byte // a rollback room's, in this frame
}

// session is the client's side of one stay in a room. Its slices and maps are replaced, never changed, so a copy shares them
// safely. A save holds none of it.
type session struct {
	link      link     `keep:"memory"`
	playback  playback `keep:"memory"`
	number    int      `keep:"memory"` // counts joins and leaves, so that a loop notices when a listener has made one
	announced Status   `keep:"memory"`
}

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
	s := &System{host: h, conn: net.From(h).NewConn(h), clock: networkClock{host: h}}
	s.session = session{link: link{status: Left}, announced: Left}
	s.present = s.session
	s.replicas = newReplicas(h)
	s.lister = newLister(h)
	pack.Keep(h, "session", &s.session)
	pack.Keep(h, "hands", &s.hands)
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
		s.replicas.markStale()
	}
}

func (s *System) notePresent() { s.present = s.session }

// Join leaves any room, and asks the server at a ws:// or wss:// URL for a seat in a room of a kind. It fails only for options that
// cannot be sent: [System.Status] tells how the rest goes. The client stays in the room when its scene changes.
func (s *System) Join(url, kind string, options Options) error {
	hello := wire.Hello{
		Game: s.host.GameName(), GameVersion: s.host.GameVersion(), Kind: kind,
		Code: options.Code, Private: options.Private, Spectate: options.Spectate, Auth: options.Auth,
	}
	match, matchErr := wire.Plain(options.Match)
	player, playerErr := wire.Plain(options.Player)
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

// Status returns how the client stands.
func (s *System) Status() Status { return s.session.link.status }

// Reason returns why the client has failed, or why its room has let it go, in words for a player. Otherwise it is empty.
func (s *System) Reason() string { return s.session.link.ending.Reason }

// Cause is [System.Reason] for a program. It is one of "version", "game", "denied", "no_room", "full", "unavailable", "malformed",
// "limit", "kicked", "ended" and "failed", or empty.
func (s *System) Cause() string { return string(s.session.link.ending.Cause) }

// Seat returns the number of the client's seat, from 1. It is 0 for a spectator, and outside a room.
func (s *System) Seat() int {
	if welcome := s.session.link.welcome; welcome != nil {
		return welcome.Seat
	}
	return 0
}

// Room describes the room as it was when the client last connected, or returns false outside one.
func (s *System) Room() (net.RoomInfo, bool) {
	if welcome := s.session.link.welcome; welcome != nil {
		return welcome.Room, true
	}
	return net.RoomInfo{}, false
}

// Ping returns the seconds that a message takes to the room and back, with the waits for a tick there and a frame here.
func (s *System) Ping() float64 { return s.session.link.ping }

func (s *System) startFrame(frameSeconds float64) {
	l := &s.session.link
	dt := frameSeconds
	if (l.isActive() || s.lister.isWaiting()) && !l.isStepped() {
		dt = s.clock.limit(dt)
	}
	s.lister.poll(dt)
	if l.isActive() {
		s.poll(dt)
	}
	if l.isStepped() { // which this frame may just have learnt
		dt = frameSeconds
	}
	s.playMatch(dt)
	if s.replicas.isStale() {
		s.replicas.show(s.session.playback.current.view, s.Seat())
	}
	if l.isActive() {
		s.replicas.glide(&s.session.playback, s.Seat())
	}
	if status := s.Status(); status != s.session.announced {
		s.session.announced = status
		StatusChanged.Emit(s.host, status)
	}
	s.notePresent()
}

// poll takes in what the server has sent, and shows what is due.
func (s *System) poll(dt float64) {
	l, p := &s.session.link, &s.session.playback
	ending := l.poll(s.conn, dt, s.receive)
	s.host.Report(l.transmit(s.conn))
	if l.isConnected && l.isPingDue() {
		l.sendPing(s.conn, p.newest.tick)
	}
	number := s.session.number
	p.advance(dt)
	for number == s.session.number && p.isDue(ending != nil) {
		s.play(p.takeNext(), number)
	}
	if ending != nil && number == s.session.number {
		l.end(s.conn, *ending)
		*p = playback{}
		s.replicas.markStale()
	}
}

// receive takes the frames that are not about the connection itself.
func (s *System) receive(frame []byte) error {
	l, p := &s.session.link, &s.session.playback
	switch tag := wire.TagOf(frame); {
	case l.isInMatch():
		return s.receiveInMatch(frame)
	case tag == wire.TagWelcome:
		return s.begin(l.welcome)
	case tag == wire.TagPatch:
		messages, err := p.add(frame)
		if err != nil {
			return err
		}
		l.received += messages
		l.status = Joined
		s.hands.mustCorrect = true
		return nil
	default:
		return fmt.Errorf("there is no frame of the kind %q", rune(tag))
	}
}

// begin starts on a new connection.
func (s *System) begin(welcome *wire.Welcome) error {
	if welcome.TicksPerPatch < 1 {
		return errors.New("its welcome gives no rate of patches")
	}
	s.session.playback.restart(welcome)
	s.hands.restart()
	return s.checkActions(welcome)
}

// play shows a patch's entities, and then passes on its messages, for as long as the session lasts.
func (s *System) play(due shot, session int) {
	s.replicas.show(due.view, s.Seat())
	for _, m := range due.messages {
		if session == s.session.number {
			s.deliver(m)
		}
	}
}
