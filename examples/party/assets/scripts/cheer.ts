// Answers a click on any balloon with confetti and a squeak. It uses the party package, which is in Lua.

Render.on_click_tag("balloon", (balloon: number) => {
  const { x, y } = Transform.world_position(balloon);
  const points: number = Entity.get(balloon, "script", "args.points");
  Party.confetti(x, y, args.pieces_per_point * points);
  Audio.beep({ wave: "triangle", freq: 400 + 80 * points, slide_to: 1500, duration: 0.14 });
});
