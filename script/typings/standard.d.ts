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
