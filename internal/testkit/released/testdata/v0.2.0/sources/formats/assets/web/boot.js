// A web build loads this before the game.
globalThis.lantern = { lit: true };
