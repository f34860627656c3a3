// structuredClone. It works from a list and not by recursion, so no depth of data overflows the stack.
(function ({ isGoObject }) {
  const { Array, ArrayBuffer, DataView, Date, Error, Map, Object, RegExp, Set, String, TypeError } = globalThis;
  const { defineProperty, getPrototypeOf, hasOwn, keys } = Object;
  const byName = (...classes) => new Map(classes.map((made) => [made.name, made]));
  const errors = byName(EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError);
  const typedArrays = byName(Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array,
    Float32Array, Float64Array, BigInt64Array, BigUint64Array);
  const boxes = [Boolean, Number, String, BigInt];
  const uncopyable = [Promise, WeakMap, WeakSet, Symbol, Iterator, URL, URLSearchParams];

  function refuse(what) {
    throw Object.assign(new Error(`structuredClone: ${what} cannot be cloned`), { name: "DataCloneError", code: 25 });
  }
  // Unlike an assignment, this makes an ordinary property of "__proto__" too.
  function define(object, key, value, enumerable) {
    defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
  }

  class Cloner {
    // By original. A Map's iterator meets the entries that are added meanwhile, so this is the list of work too.
    copies = new Map();

    run(value) {
      const result = this.copyOf(value);
      for (const [original, copy] of this.copies) this.fill(original, copy);
      return result;
    }

    copyOf(value) {
      if (typeof value === "symbol" || typeof value === "function") refuse("a " + typeof value);
      if (typeof value !== "object" || value === null) return value;
      if (!this.copies.has(value)) this.copies.set(value, this.begin(value));
      return this.copies.get(value);
    }

    // Returns an object of the original's kind, without the values that fill will give it.
    begin(original) {
      if (isGoObject(original)) refuse("an object of the host's");
      if (Array.isArray(original)) return Object.assign([], { length: original.length });
      if (getPrototypeOf(original) === Object.prototype) return {};
      if (original instanceof Map) return new Map();
      if (original instanceof Set) return new Set();
      if (original instanceof Date) return new Date(original.getTime());
      if (original instanceof RegExp) return new RegExp(original.source, original.flags);
      if (original instanceof ArrayBuffer) return original.slice(0);
      if (original instanceof Error) return new (errors.get(original.name) ?? Error)();
      if (original instanceof DataView) return new DataView(this.copyOf(original.buffer), original.byteOffset, original.byteLength);
      if (ArrayBuffer.isView(original)) {
        const TypedArray = typedArrays.get(original[Symbol.toStringTag]) ?? original.constructor;
        return new TypedArray(this.copyOf(original.buffer), original.byteOffset, original.length);
      }
      if (boxes.some((box) => original instanceof box)) return Object(original.valueOf());
      const kind = uncopyable.find((made) => original instanceof made);
      return kind ? refuse("an object of the class " + kind.name) : {};
    }

    fill(original, copy) {
      if (copy instanceof Map) {
        for (const [key, value] of [...original]) copy.set(this.copyOf(key), this.copyOf(value));
      } else if (copy instanceof Set) {
        for (const member of [...original]) copy.add(this.copyOf(member));
      } else if (copy instanceof Error) {
        for (const key of ["message", "stack", "cause"]) {
          if (hasOwn(original, key)) define(copy, key, this.copyOf(original[key]), false);
        }
      } else if (Array.isArray(copy) || getPrototypeOf(copy) === Object.prototype) {
        for (const key of keys(original)) define(copy, key, this.copyOf(original[key]), true);
      }
    }
  }

  return {
    structuredClone(value, options = undefined) {
      if (arguments.length === 0) throw new TypeError("structuredClone: the value is missing");
      const transferred = [...options?.transfer ?? []];
      if (!transferred.every((item) => item instanceof ArrayBuffer)) throw new TypeError("structuredClone: transfer takes ArrayBuffers");
      const copy = new Cloner().run(value);
      for (const buffer of transferred) buffer.transfer(0);
      return copy;
    },
  };
})
