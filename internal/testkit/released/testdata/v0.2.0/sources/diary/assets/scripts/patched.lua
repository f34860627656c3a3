-- The game after a patch, in which a piece of gold has become ten coins.
function init(e)
  Storage.set_version(3)
  Storage.set_migration(1, function() error("these saves are past version 1") end)
  Storage.set_migration(2, function(key, data)
    if key == "hero" then
      data.coins = data.gold * 10
      data.gold = nil
    end
    return data
  end)
  local hero = Storage.load("hero")
  Entity.set_custom(e, "Log", "coins", hero.coins)
  Entity.set_custom(e, "Log", "chests", { hero.chests[3], hero.chests[40], hero.chests[2.5], hero.chests["7"] })
  Input.bind("jump", { "space", "pad_a" })
  Input.load_bindings(Storage.load("bindings"))
end
