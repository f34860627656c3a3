-- Things that float, and confetti. Each burst emits the hook confettiBurst, with its number of pieces.

local COLORS = { "#ff5d8f", "#ffd166", "#4cc9f0", "#7ae582", "#c77dff", "#fff3e0" }
local GRAVITY = 420 -- pixels a second, each second
local DRAG = 2.5 -- the share of its speed that a piece loses in a second

local function between(low, high)
  return low + (high - low) * math.random()
end

local function spawn_piece(x, y)
  local angle, speed = between(0, 2 * math.pi), between(60, 380)
  Entity.spawn({ tags = { "confetti" }, components = {
    transform = { position = { x, y }, rotation = between(0, 360), z = -1 }, -- behind the balloons, so that it takes no click
    rect = { size = { between(5, 9), between(3, 5) }, color = COLORS[math.random(#COLORS)] },
    lifespan = { seconds = between(1.4, 2.2), fade = 0.6 },
    flutter = { velocity = { speed * math.cos(angle), speed * math.sin(angle) - 140 }, spin = between(-500, 500) },
  } })
end

---@type jengine.definition
return {
  name = "party",
  description = "Floating things and confetti.",
  dependencies = { "jengine-transform", "jengine-render", "jengine-gameplay" },

  install = function(k)
    local most = (k.opts or {}).most_confetti or 100

    k.component("bob", {
      doc = "Floats the entity up and down, and sways it.",
      defaults = { height = 9, speed = 1.6 },
      requires = { "transform" },
      add = function(e, bob)
        bob.rest = Transform.y(e)
        bob.phase = between(0, 2 * math.pi)
      end,
      update = function(e, bob, dt)
        bob.phase = bob.phase + bob.speed * dt
        Transform.set_position(e, Transform.x(e), bob.rest + bob.height * math.sin(bob.phase))
        Transform.set_rotation(e, 4 * math.cos(bob.phase))
      end,
    })

    k.component("flutter", {
      doc = "Makes the entity fall as a scrap of paper does.",
      defaults = { velocity = { x = 0, y = 0 }, spin = 0 },
      requires = { "transform" },
      update = function(e, flutter, dt)
        local velocity = flutter.velocity
        velocity.x = velocity.x - DRAG * velocity.x * dt
        velocity.y = velocity.y + (GRAVITY - DRAG * velocity.y) * dt
        Transform.move(e, velocity.x * dt, velocity.y * dt)
        Transform.set_rotation(e, Entity.get(e, "transform", "rotation") + flutter.spin * dt)
      end,
    })

    return {
      confetti = function(x, y, count)
        count = math.min(count or 40, most)
        for _ = 1, count do
          spawn_piece(x, y)
        end
        k.emit("confettiBurst", count)
      end,
    }
  end,
}
