// This runs once in a VM that has a memory limit. It has the built-in functions that can allocate a great deal in one go ask
// first. reserve stops the script if there is no room for so many bytes.
(function (reserve) {
  "use strict";
  const { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf, ownKeys } = Reflect;
  const { isArray } = Array;
  const slot = 16; // the bytes of one item of an array

  // Replaces a method with one that first reserves what size gives for its receiver and its list of arguments.
  function limitMethod(owner, name, size) {
    const native = owner[name];
    const value = { [name](...args) { reserve(size(this, args)); return apply(native, this, args); } }[name];
    defineProperty(value, "length", { value: native.length });
    defineProperty(owner, name, { value });
  }
  // Replaces a class with one that first reserves what size gives for its list of arguments. Both have the same prototype.
  function limitClass(name, size) {
    const native = globalThis[name];
    function limited(...args) {
      reserve(size(args));
      return new.target ? construct(native, args, new.target === limited ? native : new.target) : apply(native, this, args);
    }
    for (const key of ownKeys(native)) defineProperty(limited, key, getOwnPropertyDescriptor(native, key));
    setPrototypeOf(limited, getPrototypeOf(native));
    defineProperty(native.prototype, "constructor", { value: limited });
    defineProperty(globalThis, name, { value: limited });
  }
  // Returns the number that a value is, or the length that it has.
  function count(value) {
    return typeof value === "object" && value !== null ? value.length : value;
  }
  // Adds up the lengths of a receiver and of the arguments that pass a test.
  function totalLength(receiver, args, test) {
    let total = receiver?.length;
    for (let i = 0; i < args.length; i++) if (test(args[i])) total += args[i].length;
    return total;
  }

  limitMethod(Array, "from", (_, args) => args[0]?.length * slot);
  limitMethod(Array.prototype, "concat", (list, args) => totalLength(list, args, isArray) * slot);
  // A list whose last item is there has its room already.
  limitMethod(Array.prototype, "fill", (list) => list?.[list.length - 1] === undefined ? list?.length * slot : 0);
  limitMethod(String.prototype, "concat", (text, args) => totalLength(text, args, (arg) => typeof arg === "string"));
  limitMethod(String.prototype, "split", (text, args) => args[0] === "" && args[1] === undefined ? text?.length * 2 * slot : 0);
  for (const name of ["transfer", "transferToFixedLength", "resize"]) {
    if (name in ArrayBuffer.prototype) limitMethod(ArrayBuffer.prototype, name, (_, args) => args[0]);
  }

  const typedArray = getPrototypeOf(Uint8Array);
  limitMethod(typedArray, "from", (_, args) => args[0]?.length * slot);
  for (const name of ownKeys(globalThis)) {
    const value = globalThis[name];
    if (typeof value === "function" && getPrototypeOf(value) === typedArray) {
      limitClass(name, (args) => count(args[0]) * value.BYTES_PER_ELEMENT);
    }
  }
  limitClass("ArrayBuffer", (args) => args[0]);
  limitClass("Array", (args) => args.length === 1 && typeof args[0] === "number" ? args[0] * slot : 0);
})
