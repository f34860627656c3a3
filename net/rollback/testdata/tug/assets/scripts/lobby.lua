function init(e)
  Online.join("ws://127.0.0.1:2567", "tug")
  Rollback.on("won", function(seat)
    if seat == Online.seat() then Storage.save("wins", (Storage.load("wins") or 0) + 1) end
  end)
end

function update(e, dt)
  local stats = Rollback.stats()
  Hud.text(string.format("%s, %d ms, %d ahead", stats.state, 1000 * stats.ping, stats.ahead), 8, 8)
end
