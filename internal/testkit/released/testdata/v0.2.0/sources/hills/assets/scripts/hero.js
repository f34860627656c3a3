// A character runs over a tile map, and the camera follows.
function count(e, field) {
  Entity.set_custom(e, "Log", field, Entity.get_custom(e, "Log", field) + 1)
}

function init(e) {
  Tween.move_to(Entity.find_by_name("Lift"), 520, 90, 1.3, { ease: "in_out_sine", ping_pong: true, repeats: -1 })
  Character.on_jump(e, () => count(e, "jumps"))
  Character.on_land(e, (_, speed) => {
    count(e, "landings")
    Camera.shake(speed / 100, 0.2)
  })
  Physics.on_enter(e, (coin) => {
    count(e, "coins")
    Particles.burst(Transform.x(coin), Transform.y(coin), 12, { speed: 60, drag: 2, life: 0.6, variance: 0.5 })
    Entity.destroy(coin)
  }, "coin")
}

function fixed_update(e) {
  Character.steer(e, Input.axis("left", "right") + Input.axis("stick_left", "stick_right"))
  if (Input.pressed("jump")) Character.jump(e)
  if (Input.released("jump")) Character.release_jump(e)
  if (Input.pressed("down")) Physics.drop(e)
}

function update(e) {
  if (Input.wheel().y !== 0) Camera.set_zoom(Camera.zoom() * 1.1 ** Input.wheel().y)

  // A recording hashes neither the camera nor particles, so copy them to a bag, which it does hash.
  const pointer = Input.pointer()
  Entity.set_custom(e, "View", "center", Camera.position())
  Entity.set_custom(e, "View", "zoom", Camera.zoom())
  Entity.set_custom(e, "View", "under_pointer", Camera.to_world(pointer.x, pointer.y))
  Entity.set_custom(e, "Sparks", "alive", Particles.count())
}
