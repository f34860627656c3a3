-- 1 joins the street and 2 a tug of war. What is typed is said, and Escape leaves.
local server = "ws://127.0.0.1:2567"

function init(e)
  Online.on_appear(function(walker) Online.predict(walker, require("./walk")) end)
  Online.on("said", function(data) Entity.set_custom(e, "Said", "seat_" .. data.seat, data.text) end)
end

on_reload = init

function update()
  if Input.pressed("1") then Online.join(server, "street", { player = { hat = "straw" } }) end
  if Input.pressed("2") then Online.join(server, "tug", { match = { pull = 10 }, player = { boots = 2 } }) end
  if Input.text() ~= "" then Online.send("say", Input.text()) end
  if Input.pressed("escape") then Online.leave() end
end
