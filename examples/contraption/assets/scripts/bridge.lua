-- A bridge of planks from args.from to args.to, with a hinge at each end of each plank.
-- It hangs args.sag pixels below args.height. A hinge snaps when it is pulled harder than args.strength.

-- Where the plank with a number ends, and the next one starts.
local function end_of(number)
  local share = number / args.planks
  return { x = args.from + (args.to - args.from) * share, y = args.height + 4 * args.sag * share * (1 - share) }
end

local function lay_plank(left, right)
  local dx, dy = right.x - left.x, right.y - left.y
  return Entity.spawn({ prefab = "prefabs/plank.prefab", components = {
    transform = { position = { left.x + dx / 2, left.y + dy / 2 }, rotation = math.deg(math.atan2(dy, dx)) },
    rect = { size = { math.sqrt(dx * dx + dy * dy), 8 } },
  } })
end

local function hinge(a, b, at)
  Entity.spawn({ tags = { "bridge hinge" }, components = {
    joint = { kind = "hinge", a = a, b = b, anchor = at, break_force = args.strength },
  } })
end

local function snap(broken)
  Particles.burst(broken.point.x, broken.point.y, 20, { speed = 180, gravity = { 0, 600 }, spin = 500, variance = 0.6, color = "#e0a458" })
  Audio.beep({ wave = "noise", freq = 900, slide_to = 200, duration = 0.2, volume = 0.4 })
  Camera.shake(4, 0.3)
end

-- A hot reload ends a script's listeners, and calls this in place of init.
function on_reload()
  for _, joint in ipairs(Entity.find_all("bridge hinge")) do
    Rigid.on_break(joint, snap)
  end
end

function init()
  local previous = "Near bank" -- joined bodies do not hit each other, so the end planks do not jam against the cliffs
  for number = 1, args.planks do
    local plank = lay_plank(end_of(number - 1), end_of(number))
    hinge(previous, plank, end_of(number - 1))
    previous = plank
  end
  hinge(previous, "Far bank", end_of(args.planks))
  on_reload()
end
