// Loads a source as a script, and tests it. report.hpp describes what it says to the judge.
//
// With the source's path alone it runs the test code. Given two FIFOs and a function's name as well,
// it serves calls.
const assert = require("node:assert");
const { createRequire } = require("node:module");
const { openSync, readFileSync, readSync, unlinkSync, writeSync } = require("node:fs");
const process = require("node:process");
const { promiseHooks } = require("node:v8");
const { Script, constants, runInThisContext } = require("node:vm");

// Taken now, since the source's own names may hide the global ones.
const { parse, stringify } = JSON;
const { isArray, from: arrayFrom } = Array;
const { entries } = Object;
const { isInteger, isSafeInteger } = Number;
const { isView } = ArrayBuffer;
const { alloc, concat, from: bufferFrom } = Buffer;
const scratch = process.env.HOME;
const [sourcePath, requestsPath, reportsPath, functionName] = process.argv.splice(2);
const testName = "test_code";
const importModuleDynamically = constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER;

function take(name) {
  const text = readFileSync(`${scratch}/${name}`, "utf8");
  unlinkSync(`${scratch}/${name}`);
  return text;
}

const token = take("token");
const channel = openSync(reportsPath ?? `${scratch}/report`, "a");

function report(event, detail = "") {
  const line = bufferFrom(`${token} ${event} ${detail.replaceAll("\n", " ")}\n`);
  for (let written = 0; written < line.length; ) written += writeSync(channel, line, written);
}

function compileSource() {
  let script;
  try {
    const options = { filename: sourcePath, importModuleDynamically };
    script = new Script(readFileSync(sourcePath, "utf8"), options);
  } catch (error) {
    // If Node can make nothing of it either, the judge gives CE.
    report("raised", `${describe(error)}. The source is loaded as a script, not as a module`);
    process.exit(1);
  }
  report("compiled");
  // `require.main` is this driver, so a main guard does not fire.
  const own = { exports: {} };
  Object.assign(globalThis, {
    require: createRequire(sourcePath),
    module: own,
    exports: own.exports,
    __filename: sourcePath,
    __dirname: sourcePath.slice(0, sourcePath.lastIndexOf("/")),
  });
  return { load: () => script.runInThisContext({ displayErrors: false }), own };
}

function describe(error) {
  try {
    return `${error}`.slice(0, 1000);
  } catch {
    return "a value with no text";
  }
}

// In the form that Node prints, which the judge reads the place from.
function traceOf(error) {
  return `\n\n\n^\n${typeof error?.stack === "string" ? error.stack : describe(error)}\n`;
}

function placeOf(error) {
  for (const frame of `${error.stack}`.split("\n").filter((line) => line.startsWith("    at "))) {
    const [, file, line] = frame.match(/([^\s(]+):(\d+):\d+\)?$/) ?? [];
    if (file === testName) return `test ${line}`;
    if (file === sourcePath) return `source ${line}`;
  }
  return "source 0";
}

// A name that stands in the text only once is never called there.
function callsOfUncalledTests(text) {
  return arrayFrom(text.matchAll(/^(?:async )?function (test\w*)\(\)/gm), (match) => match[1])
    .filter((name) => text.split(new RegExp(`\\b${name}\\b`)).length === 2)
    .map((name) => `await ${name}();`)
    .join("");
}

// The test's own `assert`, whose failures count even if something catches them.
function watched(check, seen, fail) {
  return new Proxy(check, {
    get: (target, key) =>
      typeof target[key] === "function" && /^(?!call$|apply$|bind$)[a-z]/.test(key.toString())
        ? watched(target[key], seen, fail)
        : target[key],
    apply(target, self, values) {
      seen.assertions += 1;
      try {
        return target.apply(self, values);
      } catch (error) {
        return fail(error);
      }
    },
  });
}

// The test is the main module, so a guard in it fires.
function namesForTest(own, testAssert) {
  const testModule = { exports: {} };
  const sourceRequire = createRequire(sourcePath);
  const testRequire = (name) => {
    if (/^\.\/solution(\.js)?$/.test(name)) return own.exports;
    if (/^(node:)?assert$/.test(name)) return testAssert;
    return /^(node:)?assert\/strict$/.test(name) ? testAssert.strict : sourceRequire(name);
  };
  testRequire.main = testModule;
  return [testAssert, testRequire, testModule];
}

function runTestCode() {
  const leave = process.reallyExit.bind(process);
  const text = take(testName);
  let test;
  try {
    // In a block of its own, it may declare what the source has declared.
    const whole = `(async (assert, require, module) => {{\n${text}\n;${callsOfUncalledTests(text)}}})`;
    test = runInThisContext(whole, { filename: testName, lineOffset: -1, importModuleDynamically });
  } catch (error) {
    report("broken-test", `does not compile: ${describe(error)}`);
    return;
  }
  const { load, own } = compileSource();
  const fail = (error) => {
    const isAssertion = error?.name === "AssertionError" || error?.code === "ERR_ASSERTION";
    const isMissing = error?.code === "MODULE_NOT_FOUND" && placeOf(error).startsWith("test");
    writeSync(2, traceOf(error));
    if (isAssertion) report("assertion", `${placeOf(error)} ${error.message}`.replace(/\s+/g, " "));
    else if (isMissing) report("broken-test", `cannot run: ${error.message.split("\n")[0]}`);
    else report("raised", describe(error));
    leave(isAssertion || isMissing ? 0 : 1);
  };
  process.on("uncaughtException", fail);
  process.on("unhandledRejection", fail);
  load();

  const seen = { assertions: 0, unsettled: 0 };
  const testAssert = watched(assert, seen, fail);
  // Node's own only prints.
  console.assert = (value, message) => testAssert.ok(value, message ?? "");
  promiseHooks?.createHook({ init: () => seen.unsettled++, settled: () => seen.unsettled-- });
  const finish = () => {
    if (seen.assertions === 0 && /\bassert\b/.test(text)) {
      if (seen.unsettled > 0) return; // It is still waiting for the source.
      report("warning", "none of its assertions ran, so it may have tested nothing.");
    }
    report("done");
  };
  // Work that the test started and did not await must end first.
  test(...namesForTest(own, testAssert)).then(() => process.once("beforeExit", finish), fail);
}

function findFunction(own, builtIn) {
  const lookUp = (name) => {
    const declared = runInThisContext(`typeof ${name} === "undefined" ? undefined : ${name}`);
    if (declared !== undefined && declared !== builtIn) return declared;
    return own.exports?.name === name ? own.exports : own.exports?.[name];
  };
  const Solution = lookUp("Solution");
  if (typeof Solution?.[functionName] === "function")
    return (...values) => Solution[functionName](...values);
  if (Solution?.prototype && typeof new Solution()[functionName] === "function")
    return (...values) => new Solution()[functionName](...values);
  // `module.exports = (a, b) => …` has no name to go by.
  const found = lookUp(functionName) ?? (own.exports?.name === "" ? own.exports : undefined);
  if (typeof found === "function") return found;
  throw new ReferenceError(
    `the source has no function '${functionName}', and no Solution.${functionName}`,
  );
}

// JSON.stringify would turn NaN into null and a Map into {}, and so pass wrong results.
function asJson(value) {
  if (value === undefined || value === null) return "null";
  // Its usual text has zeros in place of its last digits.
  if (isInteger(value) && !isSafeInteger(value)) return `${BigInt(value)}`;
  if (typeof value === "number" || typeof value === "bigint") return `${value}`;
  if (typeof value === "string" || typeof value === "boolean") return stringify(value);
  if (isArray(value) || isView(value)) return `[${arrayFrom(value, asJson).join(",")}]`;
  const kind = {}.toString.call(value).slice(8, -1);
  if (kind !== "Object") throw new TypeError(`it is or holds a value of the type ${kind}`);
  const members = entries(value).map(([key, item]) => `${stringify(key)}:${asJson(item)}`);
  return `{${members.join(",")}}`;
}

// The judge sends the next line only once it has the answer to this one.
function readArguments(requests, block) {
  const parts = [];
  for (let count = 0; count === 0 || block[count - 1] !== 10; ) {
    count = readSync(requests, block);
    if (count === 0) process.exit(0);
    parts.push(bufferFrom(block.subarray(0, count)));
  }
  const text = concat(parts).toString();
  const long =
    text.replace(/"(?:[^"\\]|\\.)*"/g, "").match(/(?<![.\d])\d{16,300}(?![.\de])/g) ?? [];
  if (long.some((digits) => BigInt(+digits) !== BigInt(digits)))
    report("warning", "an integer in 'args' was rounded, as JavaScript's numbers cannot hold it.");
  // These two are no JSON, but they are JavaScript.
  return /NaN|Infinity/.test(text) ? runInThisContext(text) : parse(text);
}

async function serveCalls() {
  const reportException = (error) => {
    for (const line of traceOf(error).slice(0, 100000).split("\n")) report("trace", line);
    report("raised", describe(error));
  };
  const requests = openSync(requestsPath, "r");
  const block = alloc(65536);
  const { load, own } = compileSource();
  let call;
  try {
    const builtIn = globalThis[functionName];
    load();
    call = findFunction(own, builtIn);
    report("done");
  } catch (error) {
    reportException(error);
  }
  for (;;) {
    const values = readArguments(requests, block);
    let result;
    try {
      result = await call(...values);
    } catch (error) {
      reportException(error);
      continue;
    }
    try {
      report("done", asJson(result));
    } catch (error) {
      report("rejected", `the result is not JSON data: ${error.message}`);
    }
  }
}

report("started");
if (functionName === undefined) runTestCode();
else serveCalls();
