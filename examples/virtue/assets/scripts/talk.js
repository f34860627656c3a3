// The conversation panel. The player types a word, or picks or taps one that this person is known to answer.

const { ink, view, LETTER, text, right, sprite, panel, typeset, prose, sound, direction, byTouch, tap, distance, nearest } = require("./ui");

const HEIGHT = 140;

let typed = "";
let asked = "";
let picked = false; // so that typing replaces the word
let listening = false;
let reply = { words: "", lines: [] };

function begin(e) {
  Realm.talk(e);
  Realm.say(e, "look");
  typed = asked = "";
  listening = false;
}

const offered = talking => talking.topics.filter(word => talking.all.includes(word)).concat("bye");

/** The panel keeps clear of the hero, who is at heroY on the screen. */
const panelArea = heroY => ({ x: view.x, y: heroY > 180 ? view.y : 352 - HEIGHT, w: view.w, h: HEIGHT });

/** Where each offered word goes in the panel. */
function placeWords(talking, { x, y, w }) {
  let [left, top] = [x + 8, y + 87];
  return offered(talking).map(word => {
    const width = word.length * LETTER + 5;
    if (left + width > x + w - 8) [left, top] = [x + 8, top + 15];
    const place = { word, x: left, y: top, w: width, h: 13 };
    left += width + 3;
    return place;
  });
}

function ask(e, word) {
  [asked, typed] = [word, ""];
  Realm.say(e, word);
  sound("tick");
}

function leave(e) {
  typed = asked = "";
  Realm.end_talk(e);
}

function answerTap(e, talking, area, finger) {
  const places = placeWords(talking, area);
  const tapped = places[nearest(finger, places)];
  if (tapped) ask(e, tapped.word);
  else if (distance(finger, area) > 0) leave(e);
}

function update(e, talking, heroY) {
  const finger = tap();
  if (finger) return answerTap(e, talking, panelArea(heroY), finger);
  // A letter key that walked the party here must be let go before it counts as typing.
  listening ||= !direction(Input.down);
  if (listening && Input.text()) [typed, picked] = [((picked ? "" : typed) + Input.text()).trimStart().slice(0, 20), false];
  if (Input.pressed("backspace")) [typed, picked] = [typed.slice(0, -1), false];
  const turn = ["tab", "right", "pad_right"].some(key => Input.pressed(key)) - ["left", "pad_left"].some(key => Input.pressed(key));
  if (turn) {
    const words = offered(talking);
    const at = words.indexOf(typed);
    picked = true;
    typed = at < 0 ? words.find(word => word.startsWith(typed.toLowerCase())) ?? words[0] : words[(at + turn + words.length) % words.length];
  }
  if (Input.pressed("cancel")) leave(e);
  else if (Input.pressed("enter") || Input.pressed("pad_a")) ask(e, typed.trim() || "bye");
}

function draw(talking, heroY) {
  const { x, y, w } = panelArea(heroY);
  panel(x, y, w, HEIGHT);
  Draw.rect(x + 8, y + 8, 52, 52, "#3a3452");
  sprite(talking.gid, x + 10, y + 10, 48);
  text(talking.name, x + 68, y + 8, ink.fire);
  if (asked) right(`"${asked}"`, x + w - 8, y + 8, ink.dim);
  if (reply.words !== talking.last) reply = { words: talking.last, lines: typeset(talking.last, w - 76) };
  prose(reply.lines, x + 68, y + 23);

  for (const place of placeWords(talking, { x, y, w })) {
    Draw.rect(place.x, place.y, place.w, place.h, place.word === typed ? ink.gold : ink.frame);
    text(place.word, place.x + 3, place.y + 2, place.word === typed ? ink.well : "#b9b4d0");
  }
  Draw.rect(x + 8, y + HEIGHT - 21, w - 16, 15, "#07060c");
  text(`> ${typed}${Game.time() % 1 < 0.6 ? "_" : ""}`, x + 12, y + HEIGHT - 18, ink.gold);
  const hint = byTouch() ? "Tap a word to ask · Tap outside to leave" : "Tab picks · Enter asks · Esc leaves";
  right(hint, x + w - 12, y + HEIGHT - 18, ink.dim);
}

module.exports = { begin, update, draw };
