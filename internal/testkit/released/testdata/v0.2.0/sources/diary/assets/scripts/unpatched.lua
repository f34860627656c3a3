-- The game as it was at its version 2, which writes the saves.
function init()
  Storage.set_version(2)
  Storage.save("hero", { gold = 7, chests = { [3] = "open", [40] = "locked", [2.5] = "hidden", ["7"] = "text" } })
  Input.bind("jump", { "space", "pad_a" })
  Input.rebind("jump", "j")
  Input.player_bind(2, "jump", { "k" })
  Storage.save("bindings", Input.save_bindings())
end
