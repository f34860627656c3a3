// Everything that is written over the road.
const INK = "#082048", CORAL = "#ff8a78", GOLD = "#ffe05a", AQUA = "#7ffff0", WHITE = "#ffffff";
const PANEL = INK + "b0";
const TOP_SPEED = 260; // km/h

function text(words, x, y, size, color, origin = "top") {
  Hud.text(words, x, y, { size, color, shadow: INK, origin, z: 1 });
}

const seconds = (time) => (time === undefined ? "--.--" : time.toFixed(2));

function title(time) {
  const byTouch = Input.last_device() === "touch";
  Draw.image("atlases/coral.png", 320, 14, { frame: "logo", origin: "top" });
  Draw.rect(240, 196, 160, 26, PANEL);
  text(byTouch ? "TAP TO START" : "PRESS ENTER", 321, 200, 20, time % 1 < 0.5 ? WHITE : GOLD);
  if (byTouch) return;
  Draw.rect(0, 344, 640, 16, INK + "c0");
  text("← → STEER    ↑ THROTTLE    ↓ BRAKE    ENTER PAUSE", 320, 347, 10, WHITE);
}

function banner(big, small) {
  Draw.rect(216, 128, 208, small ? 76 : 54, PANEL);
  text(big, 322, 130, 50, GOLD);
  text(small.toUpperCase(), 320, 180, 20, WHITE);
}

const DIAL = { x: 584, y: 308 };

function rim(share, radius) {
  const angle = Math.PI * (0.75 + 1.5 * share);
  return [DIAL.x + radius * Math.cos(angle), DIAL.y + radius * Math.sin(angle)];
}

const TICKS = Array.from({ length: 13 }, (_, i) => ({ from: rim(i / 12, i % 2 ? 37 : 33), to: rim(i / 12, 41), color: i > 9 ? CORAL : AQUA }));

function dial(speed) {
  const { x, y } = DIAL;
  Draw.circle(x, y, 46, WHITE);
  Draw.circle(x, y, 44, INK);
  TICKS.forEach((tick) => Draw.line(tick.from, tick.to, 2, tick.color));
  Draw.line(rim(speed, -6), rim(speed, 36), 3, GOLD);
  Draw.circle(x, y, 4, WHITE);
  text("KM/H", x, y - 22, 10, AQUA);
  text(Math.round(speed * TOP_SPEED), x + 1, y + 20, 20, WHITE);
}

function dashboard(drive, stages, time) {
  Draw.rect(8, 4, 8 + 12 * drive.stage_name.length, 33, PANEL);
  Draw.rect(288, 4, 64, 49, PANEL);
  Draw.rect(562, 4, 70, 33, PANEL);
  text(`STAGE ${stages.findIndex((stage) => stage.id === drive.stage) + 1}/${stages.length}`, 12, 6, 10, AQUA, "top_left");
  text(drive.stage_name.toUpperCase(), 12, 16, 20, WHITE, "top_left");
  text("TIME", 320, 6, 10, WHITE);
  text(Math.ceil(drive.clock), 322, 14, 40, drive.clock < 10 && time % 0.5 < 0.25 ? CORAL : GOLD);
  text("LAP", 628, 6, 10, AQUA, "top_right");
  text(seconds(drive.elapsed), 630, 16, 20, WHITE, "top_right");
  Draw.rect(10, 336, 152, 14, INK);
  Draw.rect(13, 339, 116 * drive.progress, 8, CORAL);
  text("GOAL", 160, 338, 10, WHITE, "top_right");
  dial(drive.speed);
}

function result(heading, stages, times, best) {
  Draw.rect(110, 24, 420, 164, INK + "d8");
  text(heading, 320, 32, 40, GOLD);
  text("TIME", 420, 84, 10, AQUA, "top_right");
  text("BEST", 514, 84, 10, AQUA, "top_right");
  stages.forEach((stage, i) => {
    const y = 98 + 28 * i;
    text(stage.name.toUpperCase(), 126, y, 20, WHITE, "top_left");
    text(seconds(times[stage.id]), 420, y, 20, WHITE, "top_right");
    text(seconds(best[stage.id]), 514, y, 20, CORAL, "top_right");
  });
}

module.exports = { title, banner, dashboard, result };
