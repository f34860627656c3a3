function init()
  local panel = UI.box(nil, { skin = "panel" })
  UI.label(panel, { text = "My Game" }, { skin = "title" })
  UI.button(panel, { label = "Play" }, function() Scene.go("play") end)
  UI.slider(panel, { label = "Volume", value = Audio.master_volume(), step = 0.1 }, function(_, value)
    Audio.set_master_volume(value)
  end)
  UI.button(panel, { label = "Quit" }, function() Game.quit() end)
end
