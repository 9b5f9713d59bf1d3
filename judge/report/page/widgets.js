// Small parts that every page uses. Text only ever enters the page as text nodes and attributes.

/** For each outcome: its tone, its sign in a strip, and its meaning. */
const OUTCOMES = {
  EXPECTED: ["good", "✓", "As expected"],
  UNEXPECTED: ["bad", "✗", "Not as expected"],
  AC: ["good", "✓", "Accepted"],
  PARTIAL: ["slow", "◐", "Accepted in part"],
  WA: ["bad", "✗", "Wrong answer"],
  TLE: ["slow", "T", "Time limit"],
  MLE: ["slow", "M", "Memory limit"],
  OLE: ["slow", "O", "Output limit"],
  RTE: ["bad", "R", "Run-time error"],
  CE: ["none", "C", "Compile error"],
  JE: ["odd", "!", "Judge error"],
  UNUSABLE: ["odd", "?", "Unusable"],
  SKIP: ["none", "·", "Not run"],
};

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** Makes an element from `tag.class.class`. Attributes that start with `on` are listeners. */
function make(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = ["svg", "circle", "line", "rect", "text", "title"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(3)) if (child) element.append(child);
  return element;
}

const toneOf = (outcome) => OUTCOMES[outcome]?.[0] ?? "none";
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const timeText = (ms) =>
  ms >= 1000 ? `${Number((ms / 1000).toFixed(2))} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
const memoryText = (kib) => `${(kib / 1024).toFixed(kib < 10240 ? 1 : 0)} MiB`;
const sizeText = (bytes) =>
  bytes >= 2 ** 20 ? memoryText(bytes / 1024) : `${Number((bytes / 1024).toFixed(1))} KiB`;

/** Two decimals, unless they would pass a score off as a whole number. */
function numberText(number) {
  if (number == null) return "";
  const rounded = Number(number.toFixed(2));
  return String(Number.isInteger(rounded) ? Number(number.toFixed(6)) : rounded);
}

/** These take a submission, a group or a test. */
function fallsShort({ score, max_score: most, lower_is_better: lowerIsBetter }) {
  return score != null && most != null && !lowerIsBetter && score < most - 1e-6;
}

const outcomeOf = (one) => (one.verdict === "AC" && fallsShort(one) ? "PARTIAL" : one.verdict);

/** Accepted with part of the score is not shown as success. */
function badge(one) {
  const { verdict, score, max_score: most } = one;
  const partly = fallsShort(one) && (verdict === "AC" || score > 0);
  const outOf = partly ? ` / ${numberText(most)}` : "";
  const text = score == null ? verdict : `${verdict} ${numberText(score)}${outOf}`;
  const title =
    (OUTCOMES[outcomeOf(one)]?.[2] ?? verdict) + (most == null ? "" : `, out of ${most}`);
  return make(`span.badge.${partly ? "slow" : toneOf(verdict)}`, { title }, text);
}

/** A bar whose right edge is the limit. */
function gauge(value, limit, text) {
  const share = limit > 0 ? value / limit : 0;
  const bar = make(`i.${share >= 1 ? "bad" : share > 0.5 ? "slow" : "good"}`, {});
  bar.style.width = `${Math.min(share, 1) * 100}%`;
  const label = `${Math.round(share * 100)}% of the limit`;
  return [make("span.gauge", { role: "img", "aria-label": label, title: label }, bar), text];
}

/** Neighbours with the same verdict, or else all that have it if that leaves too many runs. */
function runsOf(tests, most) {
  const runs = [];
  for (const test of tests) {
    if (runs.length > 0 && outcomeOf(runs.at(-1)[0]) === outcomeOf(test)) runs.at(-1).push(test);
    else runs.push([test]);
  }
  if (runs.length <= most) return runs;
  const outcomes = new Set(tests.map(outcomeOf));
  return [...outcomes].map((outcome) => tests.filter((test) => outcomeOf(test) === outcome));
}

/** A sign for each test. Past `most` tests, a sign and a count stand for several that agree. */
function strip(tests, most) {
  const runs = tests.length <= most ? tests.map((test) => [test]) : runsOf(tests, most / 3);
  const signs = runs.map(([first, ...more]) => {
    const outcome = outcomeOf(first);
    const names = more.length > 0 ? `${first.name} and ${more.length} more` : first.name;
    const title = `${names}: ${outcome === "PARTIAL" ? "AC, with points lost" : outcome}`;
    const sign = make(`span.${toneOf(outcome)}`, { title }, OUTCOMES[outcome][1]);
    if (more.length > 0) {
      sign.append(` ${more.length + 1}`);
      sign.classList.add("several");
      sign.style.flexGrow = more.length;
    }
    return sign;
  });
  const passed = tests.filter((test) => outcomeOf(test) === "AC").length;
  return make(
    "span.strip",
    { role: "img", "aria-label": `${passed} of ${tests.length} tests passed` },
    signs,
  );
}

function hasFailed(test) {
  return test.verdict !== "AC" && test.verdict !== "SKIP";
}

function warningCard(warning, note) {
  return make(
    "div.card.finding.slow",
    {},
    make("span.badge.slow", {}, "warning"),
    ` ${warning} `,
    note && make("span.soft", {}, `(${note})`),
  );
}
