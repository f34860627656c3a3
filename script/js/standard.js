// queueMicrotask, performance, and the symbols that "using" needs.
(function ({ timeOrigin, elapsed }) {
  const { Promise, TypeError } = globalThis;

  // These are the symbols that esbuild's code falls back on, so a script that spells them that way works too.
  for (const name of ["dispose", "asyncDispose"]) {
    Object.defineProperty(Symbol, name, { value: Symbol.for("Symbol." + name), writable: true, configurable: true });
  }

  return {
    queueMicrotask(callback) {
      if (typeof callback !== "function") throw new TypeError("queueMicrotask: the argument must be a function");
      Promise.resolve().then(() => { callback(); });
    },
    performance: { timeOrigin, now() { return elapsed(); } },
  };
})
