// All that is known of one submission, from its verdict document.

function figure(caption, content) {
  return make("figure", {}, make("figcaption", {}, caption), content);
}

function textBlock(...content) {
  return make("pre", { tabindex: 0 }, content);
}

function numberedLines(text, first) {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return new Map(lines.map((line, index) => [first + index, line]));
}

/** The line that the checker names, or else the first where the two texts' words differ. */
function faultyLine(message, answer, output) {
  const named = Number(/^line (\d+)/.exec(message)?.[1]);
  if (answer.has(named) || output.has(named)) return named;
  const words = (line) => line?.trim().split(/\s+/).join(" ");
  const start = Math.max(...[answer, output].map((lines) => lines.keys().next().value ?? 1));
  const numbers = [...answer.keys(), ...output.keys()]
    .filter((number) => number >= start)
    .sort((a, b) => a - b);
  return numbers.find((number) => words(answer.get(number)) !== words(output.get(number)));
}

function comparison({ excerpts, message, verdict }) {
  const answer = numberedLines(excerpts.answer, excerpts.answer_line);
  const output = numberedLines(excerpts.output, excerpts.output_line);
  const faulty = verdict === "WA" ? faultyLine(message, answer, output) : null;
  const pane = (lines) =>
    textBlock(
      lines.size === 0 && make("span.soft", {}, "(nothing)"),
      [...lines].map(([number, line]) =>
        make(number === faulty ? "span.differs" : "span", { "data-line": number }, `${line}\n`),
      ),
    );
  return [
    verdict === "WA" && figure("Expected", pane(answer)),
    (verdict === "WA" || output.size > 0) && figure("Actual", pane(output)),
    excerpts.stderr && figure("Standard error", textBlock(excerpts.stderr)),
  ];
}

function testPanel(test) {
  // As an image, an SVG can run no script and fetch nothing.
  const picture =
    test.image && make("img", { src: test.image, alt: `The checker's picture of ${test.name}` });
  return [
    make("h3", {}, badge(test), " ", test.name),
    test.message && make("p.message", {}, test.message),
    test.team_message && make("p.message", {}, `To the contestant: ${test.team_message}`),
    make(
      "div.panes",
      {},
      test.excerpts && comparison(test),
      picture && figure("The checker's picture", picture),
    ),
  ];
}

function notesOn(test) {
  const metrics = Object.entries(test.metrics ?? {}).map(
    ([name, value]) => `${name}=${JSON.stringify(value)}`,
  );
  return [test.message?.split("\n")[0], " ", make("span.soft", {}, metrics.join(" "))];
}

function testTable(tests, limits) {
  const table = sortableTable("Tests", [
    { label: "Test", key: (test) => test.name, cell: (test) => test.name },
    { label: "Verdict", key: (test) => test.verdict, cell: badge, highFirst: true },
    {
      label: `Time, of ${timeText(limits.time_ms)}`,
      key: (test) => test.time_ms,
      highFirst: true,
      cell: (test) => gauge(test.time_ms, limits.time_ms, timeText(test.time_ms)),
    },
    {
      label: `Memory, of ${memoryText(limits.memory_kib)}`,
      key: (test) => test.memory_kib,
      highFirst: true,
      cell: (test) => gauge(test.memory_kib, limits.memory_kib, memoryText(test.memory_kib)),
    },
    { label: "Message and metrics", key: (test) => test.message ?? "", cell: notesOn, wide: true },
  ]);
  table.show(tests);
  return table.element;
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

function detailsOf(submission) {
  const { tests = [], groups = [], compile, limits, message } = submission;
  const run = tests.filter((test) => test.verdict !== "SKIP");
  const withMore = run.filter((test) => test.excerpts || test.image);
  const rank = (test) => (message?.startsWith(`${test.name}: `) ? 0 : hasFailed(test) ? 1 : 2);
  const [first, ...others] = withMore.sort((left, right) => rank(left) - rank(right));
  const facts = [
    submission.author && !submission.id.startsWith(submission.author) && `by ${submission.author}`,
    submission.language,
    submission.expected && `expected ${submission.expected}`,
    submission.score != null &&
      `score ${numberText(submission.score)}${submission.max_score == null ? "" : ` of ${submission.max_score}`}`,
    limits && `${run.length} of ${counted(tests.length, "test")} run`,
  ];
  const isRepeated = first && message === `${first.name}: ${first.message}`;
  return make(
    "div.details",
    {},
    make("p.soft", {}, [submission.id, ...facts].filter(Boolean).join(" · ")),
    message && !isRepeated && make("p.message", {}, message),
    (submission.warnings ?? []).map((warning) => warningCard(warning)),
    run.length > 0 && strip(tests, 600),
    submission.score != null &&
      make(
        "div.chips",
        {},
        groups.map((group) => make("span", {}, `${group.name} `, badge(group))),
      ),
    compile?.output && figure("The compiler's output", textBlock(compile.output)),
    first && testPanel(first),
    others.length > 0 &&
      make(
        "details",
        {},
        make(
          "summary.action",
          {},
          make("span", {}, `Outputs and pictures of ${counted(others.length, "more test")}`),
        ),
        others.map(testPanel),
      ),
    run.length > 0 && [make("h3", {}, "Tests"), testTable(run, limits)],
  );
}
