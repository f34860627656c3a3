// Two cats, each with a gamepad, hunt the rats that come for the first. One finger sends the guard, and a second shuts a door.
const find = Entity.find_by_name

function init(e) {
  for (let i = 0; i < args.rats; i++) {
    const position = [44 + 70 * Math.random(), 44 + 70 * Math.random()]
    Entity.spawn({ tags: ["rat"], components: { transform: { position }, agent: { radius: 4, speed: 70, target: "Cat 1" } } })
  }
  // Beside plain data, the state has one of each kind that JSON cannot hold.
  const burrow = { depth: 3 }
  burrow.self = burrow
  const bytes = new Uint8Array([1, 2, 3, 4])
  Object.assign(state, {
    shots: new Map([[1, 0], [2, 0]]), biters: new Set(), fingers: 0,
    burrow, home: burrow, bytes, tail: bytes.subarray(2), heights: new Float32Array([0.5, -2]),
    began: new Date(86400000), grains: 2n ** 70n, best: Infinity, unknown: NaN, nothing: null, unset: undefined,
    holes: [1, , 3], rules: Object.freeze({ lives: 9 }), bare: Object.create(null), order: { z: 1, a: 2 }, $price: 5,
  })
  on_reload(e)
}

function on_reload(e) {
  Input.join(1, { pad: 1 })
  Input.join(2, { pad: 2 })
  Swarm.on_arrive((agent, goal) => goal && state.biters.add(agent))
  const s = state
  Entity.set_custom(e, "Kinds", "found", [
    s.home === s.burrow.self && s.home.depth, s.tail.buffer === s.bytes.buffer && s.tail.join(), s.heights.join(),
    s.began.toISOString(), `${s.grains} ${s.best} ${s.unknown} ${s.nothing}`, "unset" in s, Object.keys(s.holes).join(),
    Object.isFrozen(s.rules), Object.getPrototypeOf(s.bare) === null, Object.keys(s.order).join(), s.$price,
  ])
}

function update(e) {
  for (const player of Input.players()) {
    const cat = find(`Cat ${player}`)
    const steer = [Input.player_axis(player, "stick_left", "stick_right"), Input.player_axis(player, "stick_up", "stick_down")]
    Entity.set(cat, "agent", "steer", steer)
    const rat = Input.player_pressed(player, "shoot") && Swarm.nearest(Transform.x(cat), Transform.y(cat), { tag: "rat" })
    if (rat) {
      Entity.destroy(rat)
      state.shots.set(player, state.shots.get(player) + 1)
    }
  }
  const touches = Input.touches()
  if (touches.length > state.fingers) {
    const { x, y } = touches.at(-1).position
    if (touches.length === 1) Swarm.go_to(find("Guard"), x, y)
    else Swarm.set_cost(x, y, 0)
  }
  state.fingers = touches.length
  Entity.set_custom(e, "Log", "shots", [...state.shots.values()])
  Entity.set_custom(e, "Log", "biters", state.biters.size)
}
