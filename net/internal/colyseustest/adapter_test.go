//go:build e2e

package colyseustest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/browsertest"
	"github.com/jengine-go/jengine/net"
)

// player is an entity of the page's engine, with a connection of its own.
type player struct {
	t      *testing.T
	page   *browsertest.Page
	entity float64
}

// joined is the adapter's first message.
type joined struct {
	Event             string
	RoomID            string `json:"room_id"`
	SessionID         string `json:"session_id"`
	ReconnectionToken string `json:"reconnection_token"`
}

// call runs a script's command in the page's engine, and returns its result as JSON.
func call(page *browsertest.Page, command string, args ...any) []byte {
	list, _ := json.Marshal(args)
	quoted, _ := json.Marshal(string(list))
	return []byte(browsertest.Eval[string](page, fmt.Sprintf(`game("plain", %q, %s)`, command, quoted)))
}

func connect(t *testing.T, page *browsertest.Page, url string, outbox ...string) player {
	t.Helper()
	p := player{t: t, page: page}
	bag := map[string]any{"own": true, "url": url, "outbox": outbox}
	must(t, json.Unmarshal(call(page, "entity_spawn", map[string]any{"custom": map[string]any{"Net": bag}}), &p.entity))
	return p
}

func (p player) send(messages ...string) {
	call(p.page, "entity_set_custom", p.entity, "Net", "outbox", messages)
}

func (p player) leave() { call(p.page, "entity_destroy", p.entity) }

// until returns the player's bag once done is true of it, or the connection has ended.
func (p player) until(what string, done func(net.Bag) bool) (bag net.Bag) {
	p.t.Helper()
	p.page.Until(what, func() bool {
		bag = net.Bag{}
		must(p.t, json.Unmarshal(call(p.page, "entity_get_custom", p.entity, "Net"), &bag))
		return done(bag) || bag.Error != ""
	})
	return bag
}

// hears waits for a message that holds some text, and returns the bag and the message's place in its inbox.
func (p player) hears(text string) (net.Bag, int) {
	p.t.Helper()
	holdsText := func(message string) bool { return strings.Contains(message, text) }
	bag := p.until(text, func(b net.Bag) bool { return slices.ContainsFunc(b.Inbox, holdsText) })
	place := slices.IndexFunc(bag.Inbox, holdsText)
	if place < 0 {
		p.t.Fatalf("want %s among %s, before the error %q", text, bag.Inbox, bag.Error)
	}
	return bag, place
}

func (p player) joins() (seat joined) {
	p.t.Helper()
	bag, _ := p.hears(`"event":"joined"`)
	must(p.t, json.Unmarshal([]byte(bag.Inbox[0]), &seat))
	if seat.Event != "joined" || seat.RoomID == "" || seat.SessionID == "" {
		p.t.Fatalf("the first message is %s", bag.Inbox[0])
	}
	return seat
}

// ends waits for the connection's end, and checks its state and that its error holds some text.
func (p player) ends(state net.State, text string) {
	p.t.Helper()
	bag := p.until("the end, with "+text, func(net.Bag) bool { return false })
	if bag.State != state || !strings.Contains(bag.Error, text) {
		p.t.Errorf("the connection is %s with %q, want %s with %q", bag.State, bag.Error, state, text)
	}
}

// openPage returns a page whose engine has the adapter, and the URL of a Colyseus server, which the page's own host leads to as well.
func openPage(t *testing.T) (page *browsertest.Page, serverURL string) {
	folder := installColyseus(t)
	colyseus := startColyseus(t, folder)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: colyseus.address})
	site := browsertest.Wasm(t, "../../testdata/browser", "/lag.js", "/colyseus.js", "/adapter.js")
	site.Handle("/lag.js", browsertest.File("../../../examples/arena/lag-adapter.js"))
	site.Handle("/colyseus.js", browsertest.File(filepath.Join(folder, "node_modules/@colyseus/sdk/dist/colyseus.js")))
	site.Handle("/adapter.js", browsertest.File("../../../examples/colyseus-adapter.js"))
	site.Handle("/behind/", http.StripPrefix("/behind", proxy))
	site.Handle("/echo", http.NotFoundHandler()) // the page's program tries it as it starts
	site.Handle("/", proxy)
	page = browsertest.Open(t, browsertest.Serve(t, site))
	page.Wait("globalThis.game && jengineNet.lag")
	return page, "ws://" + colyseus.address
}

func TestTheColyseusAdapter(t *testing.T) {
	page, serverURL := openPage(t)
	checkAddresses(t, page, serverURL)
	checkMessages(t, page)
	checkState(t, page)
	checkEndings(t, page)
	checkRefusals(t, page)
}

func checkAddresses(t *testing.T, page *browsertest.Page, serverURL string) {
	for _, address := range []string{"bare", "/behind/bare", serverURL + "/bare", `{"room": "bare", "options": [], "server": "` + serverURL + `"}`} {
		p := connect(t, page, "js:"+address, `{"type": "echo", "data": "queued"}`)
		p.joins()
		p.hears(`{"event":"message","type":"echo","data":"queued"}`)
		p.leave()
	}
	p := connect(t, page, `js:{"room": "table", "method": "create", "auth": "fresh", "options": {"name": "Zoë", "level": 3}}`)
	p.hears(`{"event":"message","type":"welcome","data":{"options":{"name":"Zoë","level":3},"token":"fresh"}}`)
	p.leave()
}

func checkMessages(t *testing.T, page *browsertest.Page) {
	p := connect(t, page, "js:table", `{"type": "echo", "data": {"list": [1.5, "♥", null]}}`, `{"type": 7}`, `{"type": "bytes"}`, `{"type": "warn"}`)
	p.joins()
	last := 0
	for _, want := range []string{
		`{"event":"message","type":"echo","data":{"list":[1.5,"♥",null]}}`, `{"event":"message","type":8,"data":"numbered"}`,
		`{"event":"message","type":"bytes","data":[0,255]}`, `{"event":"error","code":42,"message":"slow down"}`,
	} {
		_, place := p.hears(want)
		if place <= last {
			t.Errorf("%s has come out of order", want)
		}
		last = place
	}
	p.send("hello", `{"data": 1}`, "null", `{"type": "echo", "data": "still here"}`)
	p.hears("it has no type")
	if bag, _ := p.hears("still here"); bag.Unsent != 3 {
		t.Errorf("%d malformed messages count as unsent, want 3", bag.Unsent)
	}
	p.leave()
}

func checkState(t *testing.T, page *browsertest.Page) {
	host := connect(t, page, `js:{"room": "table", "method": "create", "options": {"name": "Host"}}`)
	seat := host.joins()
	host.hears(`{"event":"state","state":{"players":{"` + seat.SessionID + `":{"name":"Host","score":0}},"departures":0,"stamp":"1152921504606846976"}}`)

	byID := `js:{"room": "` + seat.RoomID + `", "method": "joinById", "options": {"name": "Guest"}}`
	guest := connect(t, page, byID, `{"type": "score", "data": 5}`)
	host.hears(`{"name":"Guest","score":5}`)
	_, changed := guest.hears(`{"name":"Guest","score":5}`)
	if _, told := guest.hears(`"type":"scored"`); told < changed {
		t.Error("a message has overtaken the change of state before it")
	}

	// A seat is given up when the game leaves, even if it does so before the join has ended.
	guest.leave()
	host.hears(`"departures":1`)
	browsertest.Eval[bool](page, fmt.Sprintf("jengineNet.close(jengineNet.connect(%q)), true", strings.TrimPrefix(byID, "js:")))
	host.hears(`"departures":2`)
	host.leave()
}

func checkEndings(t *testing.T, page *browsertest.Page) {
	const create = `js:{"room": "table", "method": "create"}`
	connect(t, page, create, `{"type": "kick"}`).ends(net.Closed, "code 4100: cheating")
	connect(t, page, create, `{"type": "finish"}`).ends(net.Closed, "code 4000: the room has let this client go")

	dropped := connect(t, page, create)
	seat := dropped.joins()
	dropped.send(`{"type": "cut"}`)
	dropped.ends(net.Failed, "the connection was lost (code 1006)")
	back := connect(t, page, `js:{"method": "reconnect", "room": "`+seat.ReconnectionToken+`"}`)
	if again := back.joins(); again.SessionID != seat.SessionID {
		t.Errorf("the session was %s, and is %s after reconnecting", seat.SessionID, again.SessionID)
	}
	back.leave()

	// Nothing polls this connection, as in a hidden tab.
	browsertest.Eval[bool](page, `globalThis.hidden = jengineNet.connect("bare"), true`)
	page.Wait("hidden.room")
	browsertest.Eval[bool](page, `jengineNet.send(hidden, '{"type": "flood", "data": 10100}'), true`)
	page.Wait("!hidden.room.connection.isOpen")
	got := browsertest.Eval[string](page, `jengineNet.poll(hidden).slice(10000).map(event => event.message).join()`)
	if got != "10000 messages came while the game ran no frame" {
		t.Errorf("a flood ends with %q", got)
	}
}

func checkRefusals(t *testing.T, page *browsertest.Page) {
	stopped := httptest.NewServer(nil)
	stopped.Close()
	for address, want := range map[string]string{
		"attic":                              `joining "attic": provided room name "attic" not defined (code 520)`,
		stopped.URL + "/table":               `joining "table": Failed to fetch`,
		`{"room": "table", "auth": "stale"}`: "that token is stale (code 401)",
		`{"room": "table", "options": {"name": "Nobody"}}`: "nobody may join (code 403)",
		`{"room": "gone", "method": "joinById"}`:           `room "gone" not found (code 522)`,
		`{"room": "gone:token", "method": "reconnect"}`:    "reconnecting: ",
		`{"room": "table", "method": "constructor"}`:       `the method "constructor" is none of joinOrCreate,`,
		`{"room": "table", "option": {}}`:                  `the address has the key "option"`,
		`{"room": 7}`:                                      "room must be of the type string",
		`{"room": "table"`:                                 "JSON",
		`{"room": "../table"}`:                             `the room "../table" must be letters`,
		"127.0.0.1:2567/table":                             "the server must start with ws://",
		"":                                                 `the room "" must be letters`,
	} {
		connect(t, page, "js:"+address).ends(net.Failed, want)
	}
	browsertest.Eval[bool](page, "delete globalThis.Colyseus")
	connect(t, page, "js:table").ends(net.Failed, "the Colyseus SDK is not loaded")
}
