local function save()
  Storage.save("settings", { volume = Audio.master_volume(), bindings = Input.save_bindings() })
end

function init()
  Input.bind("jump", { "space", "pad_a" })
  local settings = Storage.load("settings", { volume = 1, bindings = {} })
  Audio.set_master_volume(settings.volume)
  Input.load_bindings(settings.bindings)

  local panel = UI.box(nil, { skin = "panel" })
  UI.slider(panel, { label = "Volume", value = settings.volume, step = 0.1 }, function(_, value)
    Audio.set_master_volume(value)
    save()
  end)
  UI.controls(panel, {}, save)
end
