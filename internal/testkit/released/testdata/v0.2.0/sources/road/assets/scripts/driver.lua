-- The keys work the pedals and the gears, and the pointer says where on the road to aim.
function update(e)
  if Input.pressed("enter") then Scaler.start(e) end
  if Input.pressed("z") then Scaler.gear(e, 1) end
  if Input.pressed("x") then Scaler.gear(e, 2) end
  local aim = (Input.pointer().x - 160) / 80
  local steer = 2 * (aim - Entity.get_custom(e, "cd_drive", "offset")) + Entity.get_custom(e, "cd_drive", "push")
  Scaler.input(e, math.clamp(steer, -1, 1), Input.value("up"), Input.value("down"))
  if Entity.get_custom(e, "cd_drive", "off_road") then Entity.set_custom(e, "Log", "left_road", true) end
  for _, event in ipairs(Entity.get_custom(e, "cd_drive", "events")) do Entity.set_custom(e, "Seen", event.kind, true) end
end
