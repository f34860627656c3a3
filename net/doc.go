// Package net gives a game WebSocket connections and HTTP requests, on the desktop and in a browser.
// Nothing in it blocks a frame. It is a client only. Rooms, replication and reconnection are
// in net/server and net/online, which are built on it.
//
//   - Link it: [New], with [WithAllowedHosts], [WithLimits], [WithTLS], [WithHeader] and [WithSubprotocols].
//   - From scripts: the [Bag] named "Net", and Net.connect, Net.disconnect, Net.send and Net.http.
//   - From Go: [From], then [System.NewConn] and [System.NewClient], or the same bags and commands.
//   - With no engine: [NewConn] and [NewClient].
//   - In tests, or over another protocol: [MockTransport], [Transport], [WithDialer] and [WithRoundTripper].
//   - On a slow line that breaks: [WithBadLine].
//
// # Messages
//
//	function init(e)
//	  Net.connect("wss://example.com/game")
//	  Entity.set_custom(e, "Net", "outbox", { "hello" })  -- or Net.send("hello")
//	end
//
//	function update(e, dt)
//	  for _, text in ipairs(Entity.get_custom(e, "Net", "inbox")) do print(text) end
//	  Entity.set_custom(e, "Net", "inbox", {})
//	  if Entity.get_custom(e, "Net", "state") == "failed" then warn(Entity.get_custom(e, "Net", "error")) end
//	end
//
// An entity gets its bag from a scene file or from the first write. Messages arrive as a frame starts and
// leave as it ends, in a pause too. Those queued while connecting are sent in order once the connection opens.
// Bags carry only text; a [Conn] carries binary messages too.
//
// Bags share one connection. Each has its own copy of the inbox, and all show the same url, state and error.
// The url written last wins, except that a bag spawned with an empty one states nothing. A bag with own set
// has a connection to itself. The commands act on the shared connection and need no bag: what arrives while
// there is none waits for the first.
//
// # The URL
//
// A game states the URL that it wants, and the package makes it so as the frame ends. Stating it again changes
// nothing: a live connection is kept, and one that has failed or closed stays so. To try again, change the URL,
// if only to "" and back within a frame. What was queued before a change goes to the old server.
//
// A new scene has until the end of its first update to state the same URL, and then keeps the connection and
// misses no message. An own connection passes likewise to an entity of the same name. Otherwise the outbox is sent
// and the socket closed, as it is when the last bag that wanted it is destroyed. A bag on a persistent entity
// keeps the connection through every scene. A closing engine waits up to 0.4 s for its last messages and requests.
//
// # HTTP
//
//	Net.http("scores", "https://example.com/scores", "POST", '{"points": 12}', { ["Content-Type"] = "application/json" })
//
//	for _, r in ipairs(Entity.get_custom(e, "Net", "responses")) do
//	  if r.error then warn(r.error) elseif r.ok then print(r.body) else warn(r.status) end
//	end
//	Entity.set_custom(e, "Net", "responses", {})
//
// Every request gets exactly one [Response]: in the bag whose requests held it, or for Net.http in every shared bag.
// A 404 is an answer. An error means that the request was refused (it was malformed, its host is not allowed,
// or too many are in flight), reached no server or timed out, or that the body was cut short or too large.
// Up to 10 redirects are followed. A request goes on when its entity or scene ends.
//
// A body arrives decompressed, and without a UTF-8 byte order mark. The headers that say how bytes travel are left out of
// a request: Accept-Charset, Accept-Encoding, Connection, Content-Length, Expect, Keep-Alive, Proxy-Connection, TE,
// Trailer, Transfer-Encoding and Upgrade. Host is an error.
//
// # Limits and losses
//
// [Limits] gives every bound and its default. On the desktop, a server that sends faster than the game pumps is
// slowed down, so a script that clears its inbox in every frame loses nothing. A full inbox loses the newest
// messages. A full list of responses, which has room for a whole flight of the largest bodies, loses the oldest.
// Both count in the bag's dropped, and what could not be sent counts in unsent. A server that stops answering
// pings, or stops reading, fails the connection. One that reads slowly does not: on the desktop a message of over 128 KiB
// goes in fragments, with pings and pongs between them. Outside Linux and macOS, a WebSocket uploads at most 128 KiB
// in each round trip.
//
// # In a browser
//
// The page's own WebSocket and fetch do the work, so:
//
//   - URLs may be relative to the page, CORS applies, and the reason for a failure shows only in the console.
//   - [WithTLS] and [WithHeader] do nothing.
//   - A request also loses Cookie, Date, Origin, Referer, the Sec- and Proxy- headers, and others that a page may not set.
//   - There are no pings: set [Limits.Silence] to notice a server that has gone quiet.
//   - A server cannot be slowed down. What overflows the queue, as it may in a hidden tab, counts as dropped.
//   - Messages for a connection that is closed before it opens count as unsent.
//
// # JavaScript adapters
//
// In a browser a js: URL hands the connection to JavaScript, for a library with a protocol of its own.
// On the desktop it fails, and says why. List the library and its adapter in the project's settings.web_scripts.
//
//	globalThis.jengineNet = {
//	  connect(address) { return handle; },
//	  send(handle, text) {},           // only after "open"; a binary message comes as a Uint8Array
//	  poll(handle) { return events; }, // those since the last poll
//	  close(handle) {},
//	};
//
// The events are {type: "open"}, {type: "message", data}, {type: "close", code, reason} and {type: "error", message}.
// An exception fails the connection, or in send counts the message as unsent.
//
//	js:lobby         jengineNet.connect("lobby")
//	js:wss://host    jengineNet.connect("wss://host")
//	js:relay:lobby   jengineNet.relay.connect("lobby"), a named adapter
//	js::host:2567    jengineNet.connect("host:2567")
//
// The file examples/arena/lag-adapter.js is a working adapter, which makes a WebSocket as slow as a bad line.
//
// # Colyseus
//
// The file examples/colyseus-adapter.js joins the rooms of a Colyseus 0.17 server. Copy it into your project, with
// dist/colyseus.js from the npm package @colyseus/sdk, and list both in settings.web_scripts.
//
//	Net.connect("js:lobby")                    -- on the page's own host
//	Net.connect("js:wss://example.com/lobby")
//	Net.connect("js:" .. json.encode({ server = "wss://example.com", room = "lobby", options = { name = "Ada" } }))
//	Net.send(json.encode({ type = "chat", data = "hello" }))
//
// Each text in the inbox is JSON, whose event is "joined", "message" (with a type and data), "state" (with the whole state, at
// most once a frame) or "error". The bag's error says why a join failed or the room closed. The adapter does not reconnect by
// itself. Its first comment lists every key, with those for authenticating, joining by id and returning to a seat.
// A token in the URL is in the bag, and so in saves.
//
// # Recordings
//
// All that bags, [System.NewConn] and [System.NewClient] learn from the network goes through [pack.Host.Outside].
// A replay sees the same messages, states and responses in the same frames, and opens no socket.
//
// # Snapshots and saves
//
// Connections are not rewound. After [pack.Host.Restore], what was sent stays sent, what was queued then is not sent
// again, and what has arrived since, responses too, does not arrive again. The bags do go back, with their inboxes and
// URLs: a connection made since is closed, and one that a bag wants again is made anew. A [Conn] that was closed since is
// disconnected. A save holds the bags, so loading it connects to their URLs. While [pack.Host.Resuming], a Go
// scene's messages and requests are dropped, and a [Client] answers with an error: greet the server on [pack.Restored],
// or in a script's on_reload.
//
// Under the sync test a frame's second run sends nothing, and is given the very messages of the first: do not write to
// their data.
package net
