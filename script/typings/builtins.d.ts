/** Writes one line to standard output, with tabs between the values. */
declare function print(...values: unknown[]): void;
/** Writes a warning to the log. */
declare function warn(...values: unknown[]): void;
/** A module's exports, by its path from the root of the files, or by ./ from this file. */
declare function require(path: string): any;
/** Resolves once that many seconds have passed, or on the next frame, to the seconds that really passed. */
declare function wait(seconds?: number): Promise<number>;
/** This instance's own table, which a reload keeps. */
declare let state: { [key: string]: any };
/** What this file gives to require. */
declare const module: { exports: any };
/** The first value of module.exports. */
declare const exports: any;
/** log, info and debug write to standard output; warn, error and an assert of what is false to the log. */
declare const console: { [level in "log" | "info" | "debug" | "warn" | "error" | "assert"]: (...values: unknown[]) => void };
