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
