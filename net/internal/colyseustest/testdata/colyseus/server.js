// Serves every room on loopback, prints its address, and ends when its input is closed.
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { WebSocket } from "ws";
import { Bare, Table } from "./adapter-rooms.js";
import { Drift, Field } from "./load-rooms.js";

globalThis.WebSocket ??= WebSocket; // Colyseus needs it to reconnect a client, and Node has it only from version 22

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("table", Table);
server.define("bare", Bare);
server.define("field", Field);
server.define("drift", Drift);
await server.listen(0, "127.0.0.1");
console.log(`127.0.0.1:${transport.server.address().port}`);
process.stdin.on("end", () => process.exit()).resume();
