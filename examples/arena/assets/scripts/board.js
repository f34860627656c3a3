// Draws the clock and the scores, and a notice when a round is over or the connection is not well.
const { COLORS, GOLD, INK } = require("./paint");
const TEXT = "#e6ebff";
const DIM = "#7f89b8";

function update(e, dt) {
  const ships = Entity.find_all("ship").map((ship) => ({ ...Entity.get(ship, "ship"), mine: Online.owns(ship), bot: !Online.owner(ship) }));
  ships.sort((a, b) => b.score - a.score || a.color - b.color);
  const round = Entity.find_by_name("Round");
  const seconds = round ? Math.ceil(Math.max(Entity.get(round, "round", "ticks_left"), 0) / 60) : 0;
  if (round) drawBoard(ships, seconds);

  const status = Online.status();
  if (status === "joining") {
    drawNotice("Joining…", "Asking the server for a ship");
  } else if (status === "reconnecting" || Online.silence() > 0.5) {
    drawNotice("Reconnecting…", "The server keeps your ship and your gems\nfor a few seconds");
  } else if (status !== "joined") {
    drawNotice(status === "failed" ? "No connection" : "The match is over", `${Online.reason()}\n\nSpace tries again`);
    if (Input.pressed("dash")) Game.emit("try again");
  } else if (seconds === 0 && ships.length > 0) {
    const [first, second] = ships;
    const title = second?.score === first.score ? "A draw" : `${first.name} wins`;
    drawNotice(title, `with ${first.score} gems\n\nThe next round is about to start`);
  }
}

function drawNotice(title, words) {
  Draw.rect(82, 122, 340, 116, "#3a4a9c");
  Draw.rect(84, 124, 336, 112, INK);
  Hud.text(title, 252, 136, { size: 20, color: GOLD, origin: "top" });
  Hud.text(words, 252, 166, { color: TEXT, origin: "top", wrap: 316 });
}

function drawBoard(ranked, seconds) {
  const [x, w] = [504, 128];
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  Draw.rect(x, 8, w, 344, "#0e1330");
  Hud.text("ARENA", x + w / 2, 16, { size: 30, color: GOLD, shadow: "#8a4a10", origin: "top" });
  Hud.text(clock, x + w / 2, 52, { size: 20, color: seconds <= 10 ? COLORS[1] : TEXT, origin: "top" });
  Hud.text("Arrows gather gems.\nSpace rams a ship,\nand its gems spill.", x + 8, 308, { color: DIM, spacing: 2 });

  ranked.forEach(({ name, score, color, charge, mine, bot }, i) => {
    const y = 84 + 24 * i;
    Draw.rect(x + 6, y, w - 12, 21, mine ? "#2b3880" : "#161d45");
    Draw.rect(x + 6, y + 19, ((w - 12) * score) / Math.max(ranked[0].score, 1), 2, COLORS[color]);
    Hud.text(name, x + 11, y + 5, { color: COLORS[color] });
    if (mine || bot) Hud.text(mine ? "you" : "bot", x + w - 32, y + 5, { color: mine ? TEXT : DIM, origin: "top_right" });
    Hud.text(score, x + w - 10, y + 5, { color: TEXT, origin: "top_right" });
    if (mine) {
      Hud.text("DASH", x + 8, 288, { color: charge === 100 ? TEXT : DIM });
      Draw.rect(x + 40, 289, w - 48, 7, "#161d45");
      Draw.rect(x + 40, 289, ((w - 48) * charge) / 100, 7, charge === 100 ? COLORS[color] : DIM);
    }
  });
}
