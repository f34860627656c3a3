// The prelude runs once in each VM. It checks the arguments of the built-in functions that could use up all memory or
// stack: those run in Go from start to end, where the watchdog cannot interrupt them.
(function (runBatch, jsonDepth, limits) {
  "use strict";
  const { apply, defineProperty } = Reflect;
  const { isArray } = Array;
  const { String, RangeError, SyntaxError } = globalThis;
  const maxString = limits.string, maxDepth = limits.depth, maxJSONDepth = limits.jsonDepth;
  const reserve = limits.memory && limits.reserve;

  // Replaces a method with one that first passes its receiver and arguments to before, which may throw.
  function check(owner, name, before) {
    const native = owner[name];
    const value = { [name](...args) { before(this, ...args); return apply(native, this, args); } }[name];
    defineProperty(value, "length", { value: native.length });
    defineProperty(owner, name, { value });
  }
  // Throws if a string of that length would be too long, and stops the script if the memory limit has no room for it.
  function fits(length) {
    if (length > maxString) throw new RangeError(limits.tooLong);
    if (reserve) reserve(length);
  }
  // Throws if flattening a list by wanted levels would go too deep.
  function nests(list, wanted, depth) {
    if (depth > maxDepth) throw new RangeError(limits.tooDeep);
    if (depth < wanted) for (const item of list) if (isArray(item)) nests(item, wanted, depth + 1);
  }

  check(String.prototype, "repeat", (text, count) => fits(String(text).length * count));
  check(String.prototype, "padStart", (_, length) => fits(length));
  check(String.prototype, "padEnd", (_, length) => fits(length));
  check(Array.prototype, "join", (list, separator = ",") => {
    const count = list.length;
    let length = (count - 1) * String(separator).length;
    fits(count - 1);
    fits(length);
    for (let i = 0; i < count; i++) {
      const item = list[i];
      if (typeof item === "string") length += item.length;
    }
    fits(length);
  });
  check(Array.prototype, "fill", (list) => {
    if (list.length > maxString) throw new RangeError("Invalid array length");
  });
  check(Array.prototype, "flat", (list, depth) => isArray(list) && nests(list, depth, 0));
  check(JSON, "parse", (_, text) => {
    text = String(text);
    if (text.length > maxJSONDepth && jsonDepth(text) > maxJSONDepth) {
      throw new SyntaxError(`JSON.parse: the text nests more than ${maxJSONDepth} deep`);
    }
  });
  // A script that was given no args reads this.
  defineProperty(globalThis, "args", { writable: true, configurable: true });
  // Batch calls this, to make its own calls from inside JavaScript.
  return () => runBatch();
})
