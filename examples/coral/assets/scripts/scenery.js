// What the game adds to the scaler's picture: a backdrop that slides in bends, and the player's car.
const SHEET = "atlases/coral.png";
const WIDTH = 960, HORIZON = 184, GROUND = 352;
const THEMES = Object.fromEntries(Data.get("data/themes").map((theme) => [theme.id, theme]));

// Whether the tyres are at their limit.
function skidding(drive) {
  const cornering = Math.abs(drive.push) > 0.85 && drive.lean * drive.push > 0.5;
  return drive.phase === "driving" && !drive.off_road && (cornering || (drive.brake > 0.7 && drive.speed > 0.4));
}

function drawBackdrop(theme, heading) {
  theme.layers.forEach((layer, i) => {
    const x = Math.floor(((((layer.x ?? 0) - heading * layer.slide) % WIDTH) + WIDTH) % WIDTH);
    const options = { frame: layer.art, color: layer.color, origin: "bottom_left", world: true, z: -90 + i };
    Draw.image(SHEET, x, layer.y ?? HORIZON, options);
    Draw.image(SHEET, x - WIDTH, layer.y ?? HORIZON, options);
  });
  // What shows below the horizon when the road drops away.
  Draw.rect(-8, HORIZON - 2, 656, 186, theme.floor, { world: true, z: -80 });
}

// The puffs' ages follow the distance driven, so they need no state and hold still in a pause.
function drawSmoke(drive, [r, g, b]) {
  for (let i = 0; i < 12; i++) {
    const side = i % 2 ? 1 : -1, age = (drive.distance / 16 + i / 12) % 1, size = 22 + 46 * age;
    const x = 320 + side * 72 + (side * (14 + ((i * 17) % 44)) - drive.lean * 70) * age;
    Draw.image(SHEET, x, GROUND - 6 - ((i * 11) % 26) * age, {
      frame: "smoke", size: [size, size], color: [r, g, b, 0.85 * (1 - age)], origin: "center", world: true, z: 2,
    });
  }
}

function drawCar(drive) {
  const bounce = drive.off_road ? (Math.floor(drive.distance / 2) % 2) * 3 : Math.floor(drive.distance / 7) % 2;
  const frame = (drive.brake > 0.1 ? "brake" : "car") + Math.floor(drive.lean * 2.4 + 2.5);
  Draw.image(SHEET, 320, GROUND - 11, { frame: "shadow", size: [216, 34], color: "#ffffff70", origin: "center", world: true });
  Draw.image(SHEET, 320, GROUND + 2 - bounce, { frame, color: drive.tunnel ? "#d8c4b0" : "#ffffff", origin: "bottom", world: true, z: 1 });
  if (skidding(drive)) drawSmoke(drive, [1, 1, 1]);
  else if (drive.off_road && drive.speed > 0.1) drawSmoke(drive, [0.9, 0.77, 0.56]);
}

function draw(drive) {
  drawBackdrop(THEMES[drive.theme], drive.heading);
  drawCar(drive);
}

module.exports = { draw, skidding };
