// This runs once in each VM, before any script can change the library, and returns what snapshots need of it.
(function (blankCount) {
  "use strict";
  const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
  const { iterator } = Symbol;

  // Returns functions that attach a value to any object and read it back, unseen by scripts. A constructor that returns
  // its argument makes a subclass put its private field on that argument.
  function attachment() {
    class Attached extends (class { constructor(object) { return object; } }) {
      #value;
      constructor(object, value) { super(object); this.#value = value; }
      static get(object) { return #value in object ? object.#value : undefined; }
    }
    return { get: Attached.get, set: (object, value) => new Attached(object, value) };
  }
  const functionAccessors = attachment(), fieldAccessors = attachment();

  // A bound function hides its target and its arguments, so it gets an accessor too.
  const nativeBind = Function.prototype.bind;
  const { bind } = {
    bind(...args) {
      const bound = apply(nativeBind, this, args);
      functionAccessors.set(bound, (visit) => { visit(0, this); visit(1, args); });
      return bound;
    },
  };
  defineProperty(bind, "length", { value: nativeBind.length });
  defineProperty(Function.prototype, "bind", { value: bind });

  // A blank can be taken apart by any pattern, and every part is a blank.
  const blank = new Proxy({}, { __proto__: null, get: (_, key) => key === iterator ? blanks : blank });
  function blanks() {
    let left = blankCount;
    return { __proto__: null, next: () => ({ done: left-- <= 0, value: blank }) };
  }

  const generator = getPrototypeOf(function* () {}).prototype;
  const getters = (prototype) => ["buffer", "byteOffset", "byteLength"].map((name) => getOwnPropertyDescriptor(prototype, name).get);
  const typedArray = getPrototypeOf(Uint8Array.prototype);
  return {
    blank,
    enclose: (fn) => fn(),
    registerClass(made, ofClass, ofInstance) {
      functionAccessors.set(made, ofClass);
      if (ofInstance) fieldAccessors.set(made.prototype, ofInstance);
    },
    functionAccessor: functionAccessors.get,
    fieldAccessor: fieldAccessors.get,
    generator,
    typedArrayGetters: getters(typedArray),
    typedArrayLength: getOwnPropertyDescriptor(typedArray, "length").get,
    dataViewGetters: getters(DataView.prototype),
    // The prototypes of the objects whose state nothing can read.
    unreadable: {
      "a generator": [generator],
      "a WeakMap": [WeakMap.prototype],
      "a WeakSet": [WeakSet.prototype],
      "an iterator": [
        [].values(), new Map().values(), new Set().values(), ""[iterator](), "".matchAll(/ /g),
        [].values().drop(0), Iterator.from({ next() {} }),
      ].map(getPrototypeOf),
    },
  };
})
