// Dresses a ship as its component says.
const { COLORS, INK, circle, diamond, fade, toward } = require("./paint");

let trail = []; // where it has been, newest first

function update(e, dt) {
  const ship = Entity.get(e, "ship");
  const at = Online.shown_at(e);
  const [color, mine, dashing, dazed] = [COLORS[ship.color], Online.owns(e), ship.dash_left > 0, ship.daze_left > 0];

  const [halo, rim, hull, face, label] = Entity.children(e);
  Entity.set(halo, "circle", "color", fade(color, mine ? 0.22 : 0));
  Entity.set(rim, "circle", "color", mine || dashing ? "#ffffff" : INK);
  Entity.set(hull, "circle", "color", dazed ? "#596080" : color);
  Transform.set_rotation(face, (Math.atan2(ship.facing.y, ship.facing.x) * 180) / Math.PI);
  Hud.set_text(label, ship.name);
  Entity.set(label, "text", "color", color);
  Transform.set_position(label, 0, at.y < 42 ? 20 : -20); // below a ship that is at the top wall

  if (Game.frame() % 3 === 0) trail = [{ ...at, dashing }, ...trail.slice(0, 7)];
  trail.forEach((spot, i) => {
    const left = 1 - i / 8;
    circle(spot.x, spot.y, 1 + 7 * left, fade(color, (spot.dashing ? 0.7 : 0.3) * left), 0.5);
  });
  for (let i = 0; dazed && i < 3; i++) {
    const star = toward(at, Game.time() * 8 + i * 2.1, 15);
    diamond(star.x, star.y, 2.5, "#ffffff", 2);
  }
}
