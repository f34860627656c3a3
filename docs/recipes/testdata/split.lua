local heroes = {}

function init()
  Entity.spawn({ components = { camera = { hidden = true } } })
  for i, color in ipairs({ "#ffb703", "#4aa8f5" }) do
    heroes[i] = Entity.spawn({ components = { transform = { position = { 60 * (i - 1), 0 } }, circle = { radius = 12, color = color } } })
    Entity.spawn({ components = { viewport = {
      rect = { x = 322 * (i - 1), w = 318, h = 360 }, background = "#22303c", follow = heroes[i] } } })
  end
  Input.player_bind(1, "west", { "a" })
  Input.player_bind(1, "east", { "d" })
  Input.player_bind(2, "west", { "left" })
  Input.player_bind(2, "east", { "right" })
end

function update(_, dt)
  for i, hero in ipairs(heroes) do
    Transform.move(hero, 200 * dt * Input.player_axis(i, "west", "east"), 0)
  end
end
