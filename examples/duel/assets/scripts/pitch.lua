-- The measures of the pitch, in pixels, as the prefabs draw it.
return {
  MIDDLE = 320,
  FLOOR = 304,
  CROSSBAR = 200,
  GOAL_LINE = 268, -- from the middle
}
