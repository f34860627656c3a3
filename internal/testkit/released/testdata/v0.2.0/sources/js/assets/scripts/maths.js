// Works out each function of Math in every frame, on random numbers and on the pointer's place.
// Each result has a bag of its own, so that a mismatch names the function.
function keep(e, name, ...results) {
  Entity.set_custom(e, name, "results", results)
}

function count(e, field) {
  Entity.set_custom(e, "Log", field, Entity.get_custom(e, "Log", field) + 1)
}

async function init(e) {
  keep(e, "constants", 8 ** (1 / 3), 2 ** 0.5, 10 ** -3, 1.1 ** 50, 3 ** 40, 1 % 0.1, Math.log10(1000))
  keep(e, "known", 2 ** 10, Math.sqrt(81), Math.exp(0))
  for (let i = 0; i < 8; i++) {
    keep(e, "wait", await wait(0.05 + Math.random() / 4), Game.time(), Date.now())
    await wait()
    count(e, "wakes")
  }
}

function update(e, dt) {
  const at = Input.pointer()
  const unit = 2 * Math.random() - 1
  const wide = 12 * unit + at.x / 100
  const positive = 1 + 40 * Math.random() + at.y / 100
  keep(e, "random", unit)
  for (const name of ["sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "asinh", "exp", "expm1", "cbrt", "floor", "ceil", "round", "trunc", "fround"]) {
    keep(e, name, Math[name](wide))
  }
  for (const name of ["asin", "acos", "atanh"]) keep(e, name, Math[name](unit))
  for (const name of ["log", "log2", "log10", "log1p", "sqrt", "acosh"]) keep(e, name, Math[name](positive))
  for (const name of ["pow", "atan2", "hypot"]) keep(e, name, Math[name](positive, wide))
  let raised = positive
  raised **= unit
  keep(e, "**", positive ** wide, wide ** 2, wide ** 7, positive ** 0.5, 0.02 ** dt, raised)
  keep(e, "%", wide % positive)
  keep(e, "text", String(wide), positive.toFixed(3))

  const share = 1 - Math.exp(-6 * dt)
  Transform.move(e, (at.x - Transform.x(e)) * share, (at.y - Transform.y(e)) * share)
  Entity.set_custom(e, "Log", "typed", Entity.get_custom(e, "Log", "typed") + Input.text())
  if (Input.pressed("space")) count(e, "rolls")
}
