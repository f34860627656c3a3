local hero

function init()
  Entity.spawn({ components = { transform = {}, tilemap = {
    tile_size = { 40, 40 },
    rows = { "########", "#...#..#", "#......#", "#......#", "########" },
    legend = { ["#"] = { color = "#5c677d", solid = true } } } } })
  hero = Entity.spawn({ name = "Hero", components = { transform = { position = { 60, 60 } }, circle = { radius = 12 },
    character = { top_down = true, speed = 120 } } })
  Camera.follow(hero)
end

function fixed_update()
  Character.steer(hero, Input.axis("left", "right"), Input.axis("up", "down"))
end
