-- Sends what is typed, and asks for the scores on a click. The server's address is a save, so the recording holds it.
local server

local function append(e, field, item)
  local list = Entity.get_custom(e, "Log", field)
  table.insert(list, item)
  Entity.set_custom(e, "Log", field, list)
end

function init(e)
  server = Storage.load("server")
  Net.connect("ws://" .. server .. "/chat")
end

function update(e)
  if Input.text() ~= "" then Net.send(Input.text()) end
  if Input.pressed("mouse_left") then Net.http("scores", "http://" .. server .. "/scores", "POST", "12") end
  if Input.pressed("space") then Net.http("lost", "http://" .. server .. "/nowhere") end

  for _, text in ipairs(Entity.get_custom(e, "Net", "inbox")) do append(e, "messages", text) end
  Entity.set_custom(e, "Net", "inbox", {})
  for _, response in ipairs(Entity.get_custom(e, "Net", "responses")) do
    append(e, "responses", { id = response.id, status = response.status, body = response.body })
  end
  Entity.set_custom(e, "Net", "responses", {})

  local now, states = Entity.get_custom(e, "Net", "state"), Entity.get_custom(e, "Log", "states")
  if now ~= states[#states] then append(e, "states", now) end
end
