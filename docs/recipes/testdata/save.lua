local progress, label

function init()
  progress = Storage.load("progress", { level = 1, coins = 0 }, { merge_maps = true })
  label = Entity.spawn({ name = "Label", components = { text = { size = 20, anchor = "center" } } })
end

function update()
  if Input.pressed("space") then
    progress.coins = progress.coins + 1
    Storage.save("progress", progress)
  end
  Hud.set_text(label, string.format("Level %d, coins %d", progress.level, progress.coins))
end
