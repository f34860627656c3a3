// Lets a web build play in a room of a Colyseus 0.17 server. Copy this file and the SDK's dist/colyseus.js, from the npm
// package @colyseus/sdk, into your project, and list both in settings.web_scripts. The copy is yours to edit.
//
// A game connects to one of these URLs:
//
//   js:lobby                          the room "lobby", on the page's own host
//   js:wss://example.com:2567/lobby   the same, on that server
//   js:{"room": "lobby", ...}         the same, with any of the keys below
//
//   server    a URL, or a path on the page's own host
//   options   the room's join options
//   auth      a token for the room's onAuth
//   method    "joinOrCreate" (the default), "join" or "create"; "joinById", for which room is a room's id; or "reconnect",
//             for which room is the reconnection_token of a seat that the room still holds
//
// It sends {"type": NAME, "data": ANY} as JSON text, and receives these:
//
//   {"event": "joined", "room_id", "session_id", "reconnection_token"}   first
//   {"event": "message", "type", "data"}   bytes arrive as a list of numbers
//   {"event": "state", "state"}            the whole state, at most once a frame, when it has changed
//   {"event": "error", "code", "message"}  the room's client.error, or with no code why a message was not sent
//
// A join that fails, or a line that breaks, fails the connection. A room that lets the client go closes it. The connection's
// error then says why.
(() => {
  const defaults = { room: "", server: "/", options: {}, auth: "", method: "joinOrCreate" };
  const methods = ["joinOrCreate", "join", "create", "joinById", "reconnect"];

  // A hidden tab runs no frames, so nothing polls. This bounds what piles up meanwhile.
  const maxEvents = 10000;

  // The close codes of a line that has broken, and what Colyseus means by its own.
  const lostCodes = [1006, 4010];
  const closeReasons = { 4000: "the room has let this client go", 4001: "the server is shutting down", 4002: "the room has had an error" };

  // splitAddress returns the keys that an address gives.
  function splitAddress(address) {
    if (address.trimStart().startsWith("{")) return JSON.parse(address);
    const roomStart = address.lastIndexOf("/") + 1;
    return { server: address.slice(0, roomStart) || defaults.server, room: address.slice(roomStart) };
  }

  // readAddress returns what to join, with its defaults, or throws what is wrong with the address.
  function readAddress(address) {
    const given = splitAddress(address);
    for (const [key, value] of Object.entries(given)) {
      if (!Object.hasOwn(defaults, key)) throw new Error(`the address has the key "${key}", and may have ${Object.keys(defaults).join(", ")}`);
      if (typeof value !== typeof defaults[key]) throw new Error(`the address's ${key} must be of the type ${typeof defaults[key]}`);
    }
    const request = { ...defaults, ...given };
    if (!methods.includes(request.method)) throw new Error(`the method "${request.method}" is none of ${methods.join(", ")}`);
    if (!/^((ws|http)s?:\/\/|\/)/.test(request.server)) throw new Error("the server must start with ws://, wss://, http://, https:// or /");
    // The SDK puts the room into a URL as it is, and a player may have typed it.
    if (!/^[\w-][\w.:-]*$/.test(request.room)) throw new Error(`the room "${request.room}" must be letters, digits, "_", "-", "." and ":"`);
    return request;
  }

  function join({ server, auth, method, room, options }) {
    const client = new Colyseus.Client(new URL(server, location.href).href);
    if (auth) client.http.authToken = auth;
    if (method === "reconnect") return client.reconnect(room);
    return client[method](room, { ...options }); // a copy, since Lua's empty table arrives as a list
  }

  // toJSON also takes the values of Colyseus that JSON lacks.
  function toJSON(value) {
    return JSON.stringify(value, (_, item) => {
      if (typeof item === "bigint") return String(item);
      return ArrayBuffer.isView(item) ? Array.from(item) : item;
    });
  }

  // Connection is the handle of one join.
  class Connection {
    room = null; // once it has joined
    events = [];
    stateEvent = null; // the one among the events that is yet to be given the state
    hasEnded = false;

    constructor(request) {
      join(request).then(
        (room) => this.enter(room),
        (error) => this.failToJoin(request, error),
      );
    }

    failToJoin({ method, room }, error) {
      const what = method === "reconnect" ? "reconnecting" : `joining "${room}"`; // a token stays out of logs
      const code = typeof error.code === "number" ? ` (code ${error.code})` : "";
      this.end({ type: "error", message: `${what}: ${error.message || "the connection failed"}${code}` });
    }

    enter(room) {
      // The SDK would reconnect by itself, and drop messages meanwhile without a word. The game decides instead.
      room.reconnection.enabled = false;
      this.room = room;
      this.add({ type: "open" });
      this.tell({ event: "joined", room_id: room.roomId, session_id: room.sessionId, reconnection_token: room.reconnectionToken });
      room.onMessage("*", (type, data) => this.tell({ event: "message", type, data }));
      room.onStateChange(() => this.noteStateChange());
      room.onError((code, message) => {
        if (code !== undefined) this.tell({ event: "error", code, message }); // a socket's error has none, and a leave follows it
      });
      room.onLeave((code, reason) => this.noteLeave(code, reason));
      if (this.hasEnded) room.leave(); // the game has closed the connection meanwhile
    }

    // noteStateChange keeps the state's place among the events, so that no message overtakes a change that came before it.
    noteStateChange() {
      if (this.stateEvent) return;
      this.stateEvent = { type: "message" };
      this.add(this.stateEvent);
    }

    noteLeave(code, reason) {
      if (lostCodes.includes(code)) {
        this.end({ type: "error", message: `the connection was lost (code ${code})` });
      } else {
        this.end({ type: "close", code, reason: reason || closeReasons[code] });
      }
    }

    tell(content) {
      this.add({ type: "message", data: toJSON(content) });
    }

    add(event) {
      if (this.hasEnded) return;
      this.events.push(event);
      if (this.events.length >= maxEvents) this.end({ type: "error", message: `${maxEvents} messages came while the game ran no frame` });
    }

    // end adds the last event, and gives up the seat if the client is still in it.
    end(event) {
      if (this.hasEnded) return;
      this.hasEnded = true;
      this.events.push(event);
      if (this.room?.connection.isOpen) this.room.leave();
    }

    send(text) {
      try {
        const { type, data } = JSON.parse(text) ?? {};
        if (typeof type !== "string" && typeof type !== "number") throw new Error("it has no type");
        if (!this.room.connection.isOpen) throw new Error("the connection has ended");
        this.room.send(type, data);
      } catch (error) {
        this.tell({ event: "error", message: `a message was not sent as {"type": NAME, "data": ANY}: ${error.message}` });
        throw error; // so that it counts as unsent
      }
    }

    poll() {
      if (this.stateEvent) this.stateEvent.data = toJSON({ event: "state", state: this.room.state });
      this.stateEvent = null;
      return this.events.splice(0);
    }
  }

  // This is the default adapter. Named ones that were loaded before it stay.
  globalThis.jengineNet = Object.assign(globalThis.jengineNet ?? {}, {
    connect(address) {
      if (!globalThis.Colyseus) throw new Error("the Colyseus SDK is not loaded: list colyseus.js in the project's settings.web_scripts");
      return new Connection(readAddress(address));
    },
    send: (connection, text) => connection.send(text),
    poll: (connection) => connection.poll(),
    close: (connection) => connection.end({ type: "close" }),
  });
})();
