-- Works out each function of the math library in every frame, on random numbers and on the pointer's place.
-- Each result has a bag of its own, so that a mismatch names the function.
local function keep(e, name, ...)
  Entity.set_custom(e, name, "results", { ... })
end

local function count(e, field)
  Entity.set_custom(e, "Log", field, Entity.get_custom(e, "Log", field) + 1)
end

function init(e)
  keep(e, "constants", 8 ^ (1 / 3), 2 ^ 0.5, 10 ^ -3, 1.1 ^ 50, 1 % 0.1, math.log10(1000))
  keep(e, "known", 2 ^ 10, math.sqrt(81), math.exp(0))
  coroutine.wrap(function()
    for _ = 1, 8 do
      keep(e, "wait", wait(0.05 + math.random() / 4), Game.time())
      wait()
      count(e, "wakes")
    end
  end)()
end

function update(e, dt)
  local at = Input.pointer()
  local unit = 2 * math.random() - 1
  local wide = 12 * unit + at.x / 100
  local positive = 0.01 + 40 * math.random() + at.y / 100
  keep(e, "random", unit, math.random(6), math.random(-1000, 1000))
  for _, name in ipairs({ "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "exp", "deg", "rad", "floor", "ceil", "round", "abs", "modf", "frexp" }) do
    keep(e, name, math[name](wide))
  end
  for _, name in ipairs({ "asin", "acos" }) do keep(e, name, math[name](unit)) end
  for _, name in ipairs({ "log", "log10", "sqrt" }) do keep(e, name, math[name](positive)) end
  for _, name in ipairs({ "pow", "atan2", "fmod" }) do keep(e, name, math[name](positive, wide)) end
  keep(e, "^", positive ^ wide, wide ^ 2, wide ^ 7, positive ^ 0.5, 0.02 ^ dt)
  keep(e, "%", wide % positive)
  keep(e, "text", tostring(wide), string.format("%.3f", positive))

  local share = 1 - math.exp(-6 * dt)
  Transform.move(e, (at.x - Transform.x(e)) * share, (at.y - Transform.y(e)) * share)
  Entity.set_custom(e, "Log", "typed", Entity.get_custom(e, "Log", "typed") .. Input.text())
  if Input.pressed("space") then count(e, "rolls") end
  if Input.pressed("enter") then math.randomseed(42) end
end
