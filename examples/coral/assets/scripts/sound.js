// The engine's note, the tyres, and a sound for each event.
const GEARS = 4; // only to the ear: the note climbs and drops this many times on the way to top speed

let voices = null;

function stop() {
  for (const voice of Object.values(voices ?? {})) Audio.stop(voice, 0.2);
  voices = null;
}

function start() {
  stop();
  voices = {
    engine: Audio.beep({ wave: "saw", freq: 62, loop: true, volume: 0.4 }),
    tyres: Audio.beep({ wave: "square", freq: 980, loop: true, volume: 0 }),
    dirt: Audio.beep({ wave: "noise", freq: 300, loop: true, volume: 0 }),
  };
}

function engine(drive, skidding) {
  if (!voices) return;
  const gear = Math.min(Math.floor(drive.speed * GEARS), GEARS - 1);
  Audio.set_pitch(voices.engine, 1 + 0.45 * gear + 1.2 * (drive.speed * GEARS - gear));
  Audio.set_volume(voices.engine, (0.35 + 0.2 * drive.throttle) * (drive.tunnel ? 1.6 : 1));
  Audio.set_volume(voices.tyres, skidding ? 0.14 : 0);
  Audio.set_volume(voices.dirt, drive.off_road ? Math.min(drive.speed * 2, 0.7) : 0);
}

function count(go) {
  Audio.beep({ freq: go ? 880 : 440, duration: go ? 0.7 : 0.25 });
}

function play(event) {
  switch (event.kind) {
    case "passed":
      Audio.beep({ wave: "noise", freq: 2400, slide_to: 500, duration: 0.35, volume: 0.4, pan: event.side === "left" ? -0.7 : 0.7 });
      break;
    case "bumped":
      Audio.beep({ wave: "noise", freq: 400, slide_to: 80, duration: 0.25, volume: 1.5 });
      break;
    case "finished":
      [587, 740, 880, 1175].forEach((freq, i) => Audio.beep({ wave: "triangle", freq, duration: 1.8, attack: 0.1 * (i + 1) }));
      break;
    case "timeup":
      Audio.beep({ freq: 330, slide_to: 70, duration: 1.4 });
      break;
  }
}

module.exports = { start, stop, engine, count, play };
