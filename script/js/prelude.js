// These functions run in Go from start to end, where the watchdog cannot interrupt them.
(function (runBatch, limits) {
  "use strict";
  const { apply } = Reflect;
  const { isArray } = Array;
  const maxString = limits.string, maxDepth = limits.depth;

  function check(prototype, name, before) {
    const native = prototype[name];
    const value = { [name](...args) { before(this, ...args); return apply(native, this, args); } }[name];
    Object.defineProperty(prototype, name, { value });
  }
  function fits(length) {
    if (length > maxString) throw new RangeError(limits.tooLong);
  }
  function nests(list, wanted, depth) {
    if (depth > maxDepth) throw new RangeError(limits.tooDeep);
    if (depth < wanted) for (const item of list) if (isArray(item)) nests(item, wanted, depth + 1);
  }

  check(String.prototype, "repeat", (text, count) => fits(String(text).length * count));
  check(String.prototype, "padStart", (_, length) => fits(length));
  check(String.prototype, "padEnd", (_, length) => fits(length));
  check(Array.prototype, "join", (list, separator = ",") => fits((list.length - 1) * (String(separator).length || 1)));
  check(Array.prototype, "fill", (list) => {
    if (list.length > maxString) throw new RangeError("Invalid array length");
  });
  check(Array.prototype, "flat", (list, depth) => isArray(list) && nests(list, depth, 0));
  return () => runBatch();
})
