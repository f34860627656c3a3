// Code generated from the script registry. DO NOT EDIT.

/** Writes one line to standard output, with tabs between the values. */
declare function print(...values: unknown[]): void;
/** Writes a warning to the log. */
declare function warn(...values: unknown[]): void;
/** A module's exports, by its path from the root of the files, by ./ from this file, or by its npm package's name. */
declare function require(path: string): any;
/** Resolves once the program has advanced its scripts' time by that many seconds, to the seconds that really passed. */
declare function wait(seconds?: number): Promise<number>;
/** This instance's own table, which a reload keeps. */
declare let state: { [key: string]: any };
/** What this file gives to require. */
declare const module: { exports: any };
/** The first value of module.exports. */
declare const exports: any;
/** warn, error and an assert of what is false write to the log, and the rest to standard output. */
declare const console: {
  [method in "log" | "info" | "debug" | "warn" | "error" | "assert" | "dir" | "dirxml" | "table" | "trace" | "clear" | "group"
    | "groupCollapsed" | "groupEnd" | "count" | "countReset" | "time" | "timeLog" | "timeEnd"]: (...values: unknown[]) => void
};

declare namespace jengine {
  /** What is thrown when Go fails with an error that has a code, such as "not_found". Any other error has none. */
  interface error extends globalThis.Error { code?: string }
  /** A constant, in which nothing can be changed. */
  type frozen<T> = T extends globalThis.Date | globalThis.Uint8Array ? T : { readonly [K in keyof T]: frozen<T[K]> };
}

/** Calls a function once, after that many milliseconds, if the program advances its scripts' time. It ends with its script. */
declare function setTimeout<A extends unknown[]>(callback: (...args: A) => void, milliseconds?: number, ...args: A): number;
/** Calls a function once, as in new Promise((resolve) => setTimeout(resolve, 100)). */
declare function setTimeout(callback: (unused: void) => void, milliseconds?: number): number;
/** Calls a function every so many milliseconds, at most once each time that the program advances its scripts' time. */
declare function setInterval<A extends unknown[]>(callback: (...args: A) => void, milliseconds?: number, ...args: A): number;
/** Calls a function when the program next advances its scripts' time. */
declare function setImmediate<A extends unknown[]>(callback: (...args: A) => void, ...args: A): number;
/** Stops a timer. */
declare function clearTimeout(id: number | undefined): void;
/** Stops a timer. */
declare function clearInterval(id: number | undefined): void;
/** Stops a timer. */
declare function clearImmediate(id: number | undefined): void;
/** Calls a function as soon as the running code has returned. */
declare function queueMicrotask(callback: () => void): void;
/** A deep copy. An instance of a class becomes a plain object, and a function is an error. */
declare function structuredClone<T>(value: T, options?: { transfer?: ArrayBuffer[] }): T;
/** Decodes base64 into one character for each byte. */
declare function atob(base64: string): string;
/** Encodes characters up to U+00FF as base64. */
declare function btoa(text: string): string;
/** now gives the milliseconds since scripts began, by the clock that Date reads. */
declare var performance: { now(): number; readonly timeOrigin: number };
/** Parses a URL, and throws if it is not valid. */
declare var URL: jengine.web.URLClass;
/** The names and values of a URL's query. */
declare var URLSearchParams: new (query?: string | Record<string, string> | Iterable<readonly string[]>) => URLSearchParams;
/** Turns text into UTF-8. */
declare var TextEncoder: new () => TextEncoder;
/** Reads UTF-8, UTF-16 or Latin-1. */
declare var TextDecoder: new (encoding?: string, options?: { fatal?: boolean; ignoreBOM?: boolean }) => TextDecoder;

declare namespace jengine.web {
  interface URLClass {
    new (url: string | URL, base?: string | URL): URL;
    canParse(url: string | URL, base?: string | URL): boolean;
    parse(url: string | URL, base?: string | URL): URL | null;
  }
}
interface URL {
  href: string; protocol: string; username: string; password: string; host: string; hostname: string; port: string;
  pathname: string; search: string; hash: string;
  readonly origin: string;
  readonly searchParams: URLSearchParams;
  toJSON(): string;
}
interface URLSearchParams extends Iterable<[string, string]> {
  readonly size: number;
  get(name: string): string | null;
  getAll(name: string): string[];
  has(name: string, value?: string): boolean;
  append(name: string, value: string): void;
  set(name: string, value: string): void;
  delete(name: string, value?: string): void;
  sort(): void;
  entries(): IterableIterator<[string, string]>;
  keys(): IterableIterator<string>;
  values(): IterableIterator<string>;
  forEach(callback: (value: string, name: string, params: URLSearchParams) => void, receiver?: unknown): void;
}
interface TextEncoder {
  readonly encoding: string;
  encode(text?: string): globalThis.Uint8Array;
  encodeInto(text: string, destination: globalThis.Uint8Array): { read: number; written: number };
}
interface TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  decode(bytes?: ArrayBuffer | ArrayBufferView, options?: { stream?: boolean }): string;
}
interface SymbolConstructor {
  readonly dispose: unique symbol;
  readonly asyncDispose: unique symbol;
}
interface Disposable { [Symbol.dispose](): void }
interface AsyncDisposable { [Symbol.asyncDispose](): PromiseLike<void> }

declare namespace jengine {
  interface Customer {
    /** When the account was opened. */
    since: globalThis.Date;
    blocked: boolean;
  }
  interface Order {
    customer: number | bigint;
    sku: string;
    count: number;
  }
  const $object: unique symbol;
  /** One order's transaction. It is committed only if the rule succeeds. */
  interface Tx {
    readonly [$object]: "Tx";
    /** What the customer asks for. */
    readonly order: jengine.Order;
    /** Takes items from stock, and gives their price in cents. */
    take(sku: string, count: number): number;
  }
}

/** From package shop. */
declare const Shop: {
  /** Looks up a customer. It fails with not_found. */
  customer(id: number | bigint | string): globalThis.Promise<jengine.Customer>;
  /** How many items make a dozen. */
  readonly DOZEN: number;
};

/** Looks up a customer. It fails with not_found. */
declare function shop_customer(id: number | bigint | string): globalThis.Promise<jengine.Customer>;
