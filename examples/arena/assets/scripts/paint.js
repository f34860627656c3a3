// The colours and shapes that the other scripts share.
exports.COLORS = ["#3fe0f0", "#ff5d8f", "#a6e84a", "#b583ff", "#ff8c42", "#5b8cff", "#f2eee3", "#4ff0b0"];
exports.GOLD = "#ffd23f";
exports.INK = "#070914";

exports.fade = (color, opacity) => color + Math.round(255 * opacity).toString(16).padStart(2, "0");

exports.toward = (from, angle, distance) => ({ x: from.x + Math.cos(angle) * distance, y: from.y + Math.sin(angle) * distance });

// These draw in the world, where ships have a z of 1. The board and the notices are on the screen, over all of that.
exports.rect = (x, y, w, h, color, z = 0) => Draw.rect(x, y, w, h, color, { world: true, z });
exports.circle = (x, y, radius, color, z = 0) => Draw.circle(x, y, radius, color, { world: true, z });

// A short, wide line on the slant is a diamond.
exports.diamond = (x, y, size, color, z = 0) =>
  Draw.line([x - size / 2, y - size / 2], [x + size / 2, y + size / 2], size * Math.SQRT2, color, { world: true, z });
