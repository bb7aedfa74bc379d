// Calls a JavaScript validator on each board. runner.go describes the arguments and the messages.
"use strict";

const { spawnSync } = require("node:child_process");
const { once } = require("node:events");
const { openSync, readFileSync, writeSync } = require("node:fs");
const { createRequire, isBuiltin } = require("node:module");
const { dirname } = require("node:path");
const { pathToFileURL } = require("node:url");
const { inspect } = require("node:util");
const vm = require("node:vm");

const [boards, messages, cells, path, ...names] = process.argv.splice(2);
const out = openSync(messages, "a");
const requireBeside = createRequire(path);
const exit = process.exit.bind(process);

/** @param {string} message */
function send(message) {
  writeSync(out, message.slice(0, 1000).replace(/\s*\n\s*/g, " ") + "\n");
}

/** @param {unknown} error */
function describe(error) {
  if (!(error instanceof Error)) return `threw ${inspect(error)}`;
  const line = /^\d+/.exec(String(error.stack).split(`${path}:`)[1] ?? "");
  return `${error.name}: ${error.message.split("\nRequire stack")[0]}${line ? ` (line ${line[0]})` : ""}`;
}

/**
 * Ends the run if the error is no fault of the function.
 * @param {any} error
 */
function stopIfNotInstalled(error) {
  // The exercise's site supplies lodash as _.
  if (/MODULE_NOT_FOUND$/.test(error?.code) || (error instanceof ReferenceError && error.message === "_ is not defined")) {
    send(`error ${describe(error)}`);
    exit(0);
  }
}

/**
 * A compiled file: how to run it, how to read its top-level names, and what it exports.
 * @typedef {{run: () => unknown, evaluate: (name: string) => any, exports: () => any}} Program
 */

/**
 * @param {string} source
 * @returns {Program}
 */
function compileScript(source) {
  const script = new vm.Script(source, { filename: path });
  const module = { exports: {} };
  Object.assign(globalThis, { module, exports: module.exports, require: requireBeside, __filename: path, __dirname: dirname(path) });
  return { run: () => void script.runInThisContext({ displayErrors: false }), evaluate: vm.runInThisContext, exports: () => module.exports };
}

/**
 * @param {string} source
 * @returns {Promise<Program>}
 */
async function compileModule(source) {
  const module = new vm.SourceTextModule(`${source}\nexport function evaluateInFile(name) { return eval(name); }`, {
    identifier: path,
    initializeImportMeta: (meta) => Object.assign(meta, { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) }),
    importModuleDynamically: importBeside,
  });
  await module.link(async (specifier) => {
    const imported = await importBeside(specifier);
    return new vm.SyntheticModule(Object.keys(imported), function () {
      for (const key of Object.keys(imported)) this.setExport(key, imported[key]);
    });
  });
  /** @type {any} */
  const exports = module.namespace;
  return { run: () => module.evaluate(), evaluate: (name) => exports.evaluateInFile(name), exports: () => exports };
}

/** @param {string} specifier */
function importBeside(specifier) {
  return import(isBuiltin(specifier) ? specifier : pathToFileURL(requireBeside.resolve(specifier)).href);
}

/** @param {string} source */
async function compile(source) {
  /** @type {unknown} */
  let scriptError;
  try {
    if (!path.endsWith(".mjs")) return compileScript(source);
  } catch (error) {
    scriptError = error;
  }
  return compileModule(source).catch((error) => {
    if (scriptError && !/^\s*(import|export)\b/m.test(source)) throw scriptError;
    // Only Node's own check gives the line of a module's syntax error.
    const check = spawnSync(process.execPath, ["--input-type=module", "--check"], { input: source, encoding: "utf8" });
    const found = /^\[stdin\]:(\d+)[^]*^SyntaxError: (.*)/m.exec(check.stderr);
    throw found ? new SyntaxError(`${found[2]} (line ${found[1]})`) : error;
  });
}

/**
 * @param {Program} program
 * @param {string} name
 * @returns {((board: unknown) => unknown) | undefined}
 */
function find(program, name) {
  const [first, method] = name.split(".");
  const main = () => program.exports().default ?? program.exports();
  const isMain = () => main().name === first || (first === "default" && ["", "default"].includes(main().name));
  const exported = () => first !== "default" && (program.exports()[first] ?? main()[first]);
  for (const look of [() => program.evaluate(first), exported, () => isMain() && main()]) {
    try {
      const found = look();
      if (!method && typeof found === "function") return found;
      // As on the exercise's site, each board gets a new instance.
      if (method && typeof found.prototype?.[method] === "function") return (board) => new found()[method](board);
      if (method && typeof found[method] === "function") return (board) => found[method](board);
    } catch {
      // The name is not defined there.
    }
  }
}

/**
 * @param {(board: unknown) => unknown} validator
 * @param {string} line
 */
function answer(validator, line) {
  const flat = cells === "ints" ? Array.from(line.replaceAll(".", "0"), Number) : [...line];
  try {
    const result = validator(Array.from({ length: 9 }, (_, row) => flat.slice(9 * row, 9 * row + 9)));
    return typeof result === "boolean" ? String(result) : `not-boolean ${inspect(result)}`;
  } catch (error) {
    stopIfNotInstalled(error);
    return `${error instanceof RangeError && error.message.includes("call stack") ? "fatal" : "crash"} ${describe(error)}`;
  }
}

async function main() {
  const lines = readFileSync(boards, "utf8").trim().split("\n");
  process.exit = (status) => {
    throw new Error(`process.exit(${status ?? ""}) was called`);
  };
  // What the file's own examples go on to do is not under test.
  process.on("uncaughtException", () => {});
  const program = await compile(readFileSync(path, "utf8").replace(/^\ufeff/, ""));
  try {
    // An await of input that never comes leaves Node with nothing to do.
    const starved = once(process, "beforeExit").then(() => Promise.reject(new Error("an await never ended")));
    await Promise.race([program.run(), starved]);
  } catch (error) {
    stopIfNotInstalled(error);
    send(`note ${describe(error)}`);
  }
  // A file may also export just one function, which has no name.
  for (const name of names.includes("isValidSudoku") ? [...names, "default"] : names) {
    const validator = find(program, name);
    if (validator) {
      send(`ready ${name}`);
      for (const line of lines) {
        const message = answer(validator, line);
        send(message);
        if (message.startsWith("fatal ")) break;
      }
      return;
    }
  }
  send("missing");
}

main()
  .catch((error) => send(`error ${describe(error)}`))
  .finally(() => exit(0));
