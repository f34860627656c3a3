function init(e)
  Online.join("ws://127.0.0.1:2567", "street")
  Online.on("said", function(data) print(data.seat .. ": " .. data.text) end)
end

function update(e, dt)
  if Input.pressed("wave") then Online.send("say", { text = "hello" }) end
  Hud.text(Online.status() .. " " .. Online.reason(), 8, 8)
end
