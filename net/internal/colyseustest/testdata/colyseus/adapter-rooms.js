// The rooms of the adapter's test.
import { Room, ServerError } from "@colyseus/core";
import { schema } from "@colyseus/schema";

const Player = schema({ name: "string", score: "number" });
const TableState = schema({ players: { map: Player }, departures: "number", stamp: "bigint64" });

// Table has a state, and a message for each thing that a room can do to a client.
export class Table extends Room {
  state = new TableState({ departures: 0, stamp: 2n ** 60n });

  messages = {
    echo: (client, data) => client.send("echo", data),
    7: (client) => client.send(8, "numbered"),
    bytes: (client) => client.sendBytes("bytes", Uint8Array.of(0, 255)),
    warn: (client) => client.error(42, "slow down"),
    kick: (client) => client.leave(4100, "cheating"),
    cut: (client) => client.ref.terminate(),
    finish: () => this.disconnect(),
    score: (client, points) => {
      this.state.players.get(client.sessionId).score += points;
      client.send("scored", undefined, { afterNextPatch: true });
    },
  };

  onAuth(_, options, context) {
    if (context.token === "stale") throw new ServerError(401, "that token is stale");
    if (options.name === "Nobody") throw new ServerError(403, "nobody may join");
    return { token: context.token };
  }

  onJoin(client, options, auth) {
    this.state.players.set(client.sessionId, new Player({ name: options.name ?? "", score: 0 }));
    client.send("welcome", { options, token: auth.token ?? "" });
  }

  onDrop(client, code) {
    if (code === 1006) this.allowReconnection(client, 120);
  }

  onLeave(client) {
    this.state.players.delete(client.sessionId);
    this.state.departures++;
  }
}

// Bare has no state.
export class Bare extends Room {
  messages = {
    echo: (client, data) => client.send("echo", data),
    flood: (client, count) => {
      for (let i = 0; i < count; i++) client.send("drop", i);
    },
  };
}
