// Works out each function on new random numbers in every frame. Each has a bag of its own, so that a mismatch names it.
function keep(e, name, result) {
  const before = Entity.get_custom(e, `js ${name}`, "results") ?? []
  // A large game is not hashed in every frame, so the last few results are kept.
  Entity.set_custom(e, `js ${name}`, "results", [result, ...before.slice(0, 3)])
}

function update(e) {
  const unit = 2 * Math.random() - 1
  const wide = 12 * unit
  const positive = 40 * Math.random() + 1
  for (const name of ["sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "asinh", "exp", "expm1", "cbrt"]) {
    keep(e, name, Math[name](wide))
  }
  for (const name of ["asin", "acos", "atanh"]) keep(e, name, Math[name](unit))
  for (const name of ["log", "log2", "log10", "log1p", "acosh", "sqrt"]) keep(e, name, Math[name](positive))
  for (const name of ["atan2", "pow", "hypot"]) keep(e, name, Math[name](positive, wide))
  keep(e, "**", positive ** wide)
  let raised = positive
  raised **= unit
  keep(e, "**=", raised)
  keep(e, "constant **", 1.7 ** 0.37 + 10 ** 2.3)
  keep(e, "%", wide % positive)
  keep(e, "sum of products", unit * wide + positive * wide)
}
