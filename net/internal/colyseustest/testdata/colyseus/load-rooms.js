// The rooms of the benchmarks. They patch at Colyseus's default of 20 a second.
import { Room } from "@colyseus/core";
import { Encoder, schema } from "@colyseus/schema";

const speed = 120; // pixels a second
const tickMilliseconds = 1000 / 60;

const Point = schema({ x: "float32", y: "float32" });
const FieldState = schema({ walkers: { map: Point } });
const DriftState = schema({ points: [Point] });

// Field is the game of ../ours. A client's input is a number, with a bit for each of left, right, up and down.
export class Field extends Room {
  maxClients = 10;
  state = new FieldState();

  messages = {
    input: (client, bits) => {
      client.userData.dx = ((bits >> 1) & 1) - (bits & 1);
      client.userData.dy = ((bits >> 3) & 1) - ((bits >> 2) & 1);
    },
    count: (client, number) => client.send("count", number),
  };

  onCreate() {
    this.setSimulationInterval((milliseconds) => this.walk(milliseconds / 1000), tickMilliseconds);
  }

  walk(dt) {
    for (const { userData } of this.clients) {
      if (!userData) continue; // it is still joining
      userData.walker.x += userData.dx * speed * dt;
      userData.walker.y += userData.dy * speed * dt;
    }
  }

  onJoin(client) {
    client.userData = { walker: new Point({ x: 100 * this.clients.length, y: 100 }), dx: 0, dy: 0 };
    this.state.walkers.set(client.sessionId, client.userData.walker);
  }

  onLeave(client) {
    this.state.walkers.delete(client.sessionId);
  }
}

// Drift has some number of points, of which some move. Those are spread evenly through the list.
export class Drift extends Room {
  onCreate({ entities, moving }) {
    Encoder.BUFFER_SIZE = 64 << 10; // for the first state
    this.state = new DriftState();
    for (let i = 0; i < entities; i++) this.state.points.push(new Point({ x: i, y: i }));
    const movers = this.state.points.filter((_, i) => i % (entities / moving) === 0);
    this.setSimulationInterval((milliseconds) => {
      for (const point of movers) {
        point.x += (speed * milliseconds) / 1000;
        point.y += (speed * milliseconds) / 1000;
      }
    }, tickMilliseconds);
  }
}
