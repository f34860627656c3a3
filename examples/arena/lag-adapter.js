// A jengineNet adapter that shows how a game feels on a slow line: it is a WebSocket whose messages take
// 100 ms longer each way. Connect to js:lag:ws://127.0.0.1:7777/play in place of the plain URL.
//
// An adapter for a networking library has the same four methods. Put them on jengineNet itself to make it
// the default one, which js:address reaches with no name.
globalThis.jengineNet ??= {};
globalThis.jengineNet.lag = {
  delay: 100,

  connect(address) {
    const handle = { socket: new WebSocket(address), events: [] };
    const later = (event) => setTimeout(() => handle.events.push(event), this.delay);
    handle.socket.binaryType = "arraybuffer";
    handle.socket.onopen = () => later({ type: "open" });
    handle.socket.onmessage = ({ data }) => later({ type: "message", data });
    handle.socket.onclose = ({ wasClean, code, reason }) =>
      later(wasClean ? { type: "close", code, reason } : { type: "error", message: "the connection failed" });
    return handle;
  },

  send(handle, data) {
    setTimeout(() => handle.socket.send(data), this.delay);
  },

  poll(handle) {
    return handle.events.splice(0);
  },

  close(handle) {
    setTimeout(() => handle.socket.close(), this.delay);
  },
};
