-- The home screen. Its widgets are in scenes/home.scene, and this gives them something to do.

-- greet puts the player's name in the greeting. As an argument, it is never read as markup.
local function greet()
  local name = Storage.load("settings", {}).name
  if type(name) ~= "string" or name == "" then
    name = Text.translate("traveller")
  end
  Entity.set(Entity.find_by_name("Greeting"), "ui_label", "args", { name = name })
end

local function ask_to_quit()
  UI.ask("home.quit_question", { "yes", "no" }, function(_, choice)
    if choice == 0 then Game.quit() end
  end, { translate = true })
end

function init()
  greet()
  for _, scene in ipairs({ "walk", "bag", "journal", "settings" }) do
    UI.on_press(UI.find("home." .. scene), function() Scene.go(scene) end)
  end
  UI.on_press(UI.find("home.quit"), ask_to_quit)
end
