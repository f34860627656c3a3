local hero

function init()
  Entity.spawn({ components = { transform = { position = { 0, 240 } }, tilemap = {
    tile_size = { 40, 40 },
    rows = { "#..===.........#", "#..............#", "################" },
    legend = { ["#"] = { color = "#6a994e", solid = true }, ["="] = { color = "#bc8a5f", one_way = true } } } } })
  hero = Entity.spawn({ name = "Hero", components = { transform = { position = { 180, 300 } }, rect = { size = { 20, 30 } },
    character = { jump_height = 96 } } })
  Input.bind("jump", { "space", "pad_a" })
end

function fixed_update()
  Character.steer(hero, Input.axis("left", "right"))
  if Input.pressed("jump") then Character.jump(hero) end
  if Input.released("jump") then Character.release_jump(hero) end
end
