// The client: it sends where the player steers, and shows what the server says has happened.
const view = require("./view");

let said = ""; // the last order sent
let quiet = 0; // seconds since then

function update(e, dt) {
  const net = Entity.get_custom(e, "Net");
  // Every snapshot is the whole game, so only the latest matters.
  if (net.inbox.length > 0) view.take(JSON.parse(net.inbox[net.inbox.length - 1]));
  Entity.set_custom(e, "Net", "inbox", []);
  view.draw(dt);

  if (net.state === "connected") {
    steer(e, dt);
  } else if (net.state === "connecting") {
    view.notice("Connecting…", net.url);
  } else {
    view.notice("No connection", `${net.error}\n\nSpace tries again`);
    if (Input.pressed("dash")) {
      Net.disconnect();
      Net.connect(net.url);
    }
  }
}

function steer(e, dt) {
  const order = JSON.stringify({
    name: Entity.get_custom(e, "Player", "name"),
    x: Input.axis("west", "east"),
    y: Input.axis("north", "south"),
    dash: Input.pressed("dash"),
  });
  quiet += dt;
  // Repeating it tells the server that we are still here.
  if (order !== said || quiet > 1) {
    Net.send(order);
    said = order;
    quiet = 0;
  }
}
