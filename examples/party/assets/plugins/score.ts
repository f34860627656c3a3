// A score that starts again with each scene, and shows itself. It counts the party package's confetti too.

declare global {
  namespace jengine {
    interface hooks {
      confettiBurst: [pieces: number];
    }
  }
}

export default {
  name: "score",
  description: "A score on the screen.",
  dependencies: ["jengine-hud"],

  install(k) {
    k.hook("sceneEnter", () => {
      state.points = 0;
      state.pieces = 0;
    });
    k.hook("confettiBurst", (pieces) => {
      state.pieces += pieces;
    });
    k.system("show", "PreRender", 0, () => {
      Hud.text(`Score ${state.points}`, 20, 326, { size: 20, color: "#ffd166", shadow: "#0008" });
      Hud.text(`Confetti ${state.pieces}`, 620, 326, { size: 20, color: "#fff3e0", shadow: "#0008", origin: "top_right" });
    });

    return {
      add(points: number) {
        state.points += points;
      },
      points: (): number => state.points,
      pieces: (): number => state.pieces,
    };
  },
} satisfies jengine.definition;
