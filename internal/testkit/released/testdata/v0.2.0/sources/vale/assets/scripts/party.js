// The arrows walk, T talks, a typed word is said, and battles fight themselves. S saves and L loads.
const steps = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] }

function update(e) {
  if (Entity.get_custom(e, "RealmState", "battle")) return Realm.battle_auto(e)
  for (const [key, [dx, dy]] of Object.entries(steps)) {
    if (Input.pressed(key)) Realm.move(e, dx, dy)
  }
  if (Input.pressed("t")) Realm.talk(e)
  if (Input.text()) Realm.say(e, Input.text())
  if (Input.pressed("escape")) Realm.end_talk(e)
  if (Input.pressed("mouse_left")) Realm.rest(e, 11)
  if (Input.pressed("s")) Storage.save("slot", Realm.save(e))
  if (Input.pressed("l")) Realm.load(e, Storage.load("slot"))
}
