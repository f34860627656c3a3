-- A balloon, in the colour args.color and worth args.points. It uses the score package, which is in TypeScript.

local function pop(e)
  Score.add(args.points)
  Transform.set_scale(e, 0, 0)
  Tween.to(e, "transform", "scale", { 1, 1 }, 0.7, { delay = 0.9, ease = "out_back" })
end

-- A reload ends a script's listeners, and calls this in place of init.
function on_reload(e)
  for _, part in ipairs(Entity.children(e)) do
    if Entity.has_tag(part, "rubber") then
      Entity.set(part, "circle", "color", args.color)
    elseif Entity.has(part, "text") then
      Hud.set_text(part, tostring(args.points))
    end
  end
  Render.on_click(e, pop)
end

init = on_reload
