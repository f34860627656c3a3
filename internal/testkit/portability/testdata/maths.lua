-- Works out each function on new random numbers in every frame. Each has a bag of its own, so that a mismatch names it.
local function keep(e, name, result)
  local before = Entity.get_custom(e, "lua " .. name, "results") or {}
  -- A large game is not hashed in every frame, so the last few results are kept.
  Entity.set_custom(e, "lua " .. name, "results", { result, before[1], before[2], before[3] })
end

function update(e)
  local unit = 2 * math.random() - 1
  local wide, positive = 12 * unit, 40 * math.random() + 0.001
  for _, name in ipairs({ "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "exp", "deg", "rad" }) do
    keep(e, name, math[name](wide))
  end
  for _, name in ipairs({ "asin", "acos" }) do keep(e, name, math[name](unit)) end
  for _, name in ipairs({ "log", "log10", "sqrt" }) do keep(e, name, math[name](positive)) end
  for _, name in ipairs({ "atan2", "pow", "fmod" }) do keep(e, name, math[name](positive, wide)) end
  keep(e, "^", positive ^ wide)
  keep(e, "constant ^", 1.7 ^ 0.37 + 10 ^ 2.3)
  keep(e, "%", wide % positive)
  keep(e, "sum of products", unit * wide + positive * wide)
end
