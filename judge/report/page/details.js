// All that is known of one submission, from its verdict document.

const LEFT_OUT = "left out, to keep this report quick to open. A report on one author has room.";

function crashNote({ file, line, reason, code }) {
  return make(
    "div.card.finding.bad.crash",
    {},
    make("b", {}, `${file}:${line}`),
    reason && `: ${reason}`,
    code && make("code", {}, code),
  );
}

function scoreNote({ score, max_score: most }) {
  if (score == null) return "";
  return `score ${numberText(score)}${most == null ? "" : ` out of ${numberText(most)}`}`;
}

function testPanel(brief) {
  const test = { ...brief, ...brief.details?.() };
  // As an image, an SVG can run no script and fetch nothing.
  const picture =
    test.image && make("img", { src: test.image, alt: `The checker's picture of ${test.name}` });
  return make(
    "div",
    {},
    make(
      "h3",
      {},
      badge(test),
      " ",
      test.name,
      " ",
      make("span.soft", {}, fallsShort(test) && scoreNote(test)),
    ),
    test.message && make("p.message", {}, test.message),
    test.team_message && make("p.message", {}, `To the contestant: ${test.team_message}`),
    test.crash && crashNote(test.crash),
    make(
      "div.panes",
      {},
      test.excerpts && excerptPanes(test),
      picture && figure("The checker's picture", picture),
    ),
  );
}

function morePanels(tests) {
  const panels = make("div", {});
  const pages = pager(panels, testPanel, 10);
  return make(
    "details",
    { ontoggle: () => pages.show(tests) },
    make(
      "summary.action",
      {},
      make("span", {}, `Details of ${counted(tests.length, "more test")}`),
    ),
    panels,
    pages.more,
  );
}

function notesOn(test) {
  const metrics = Object.entries(test.metrics ?? {}).map(
    ([name, value]) => `${name}=${JSON.stringify(value)}`,
  );
  const notes = [fallsShort(test) && scoreNote(test), ...metrics].filter(Boolean);
  return [test.message?.split("\n")[0], " ", make("span.soft", {}, notes.join(" "))];
}

function testTable(tests, limits) {
  const table = sortableTable("Tests", [
    { label: "Test", key: (test) => test.name, cell: (test) => test.name },
    { label: "Verdict", key: outcomeOf, cell: badge, highFirst: true },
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

function factsOn(submission, run, all) {
  const facts = [
    submission.id,
    submission.author && !submission.id.startsWith(submission.author) && `by ${submission.author}`,
    submission.author_id && `id ${submission.author_id}`,
    submission.late && "handed in late",
    submission.language,
    submission.entry_point && `started in ${submission.entry_point}`,
    submission.expected && `expected ${submission.expected}`,
    scoreNote(submission),
    all > 0 && `${run} of ${counted(all + (submission.tests_left_out ?? 0), "test")} run`,
  ];
  return make("p.soft", {}, facts.filter(Boolean).join(" · "));
}

function sourceSection({ files = [], bytes_left_out: bytesLeftOut }, crash) {
  return (
    (files.length > 0 || bytesLeftOut > 0) && [
      make("h3", {}, "Source"),
      sourcePanes(files, crash),
      bytesLeftOut > 0 &&
        make("p.soft", {}, `Another ${sizeText(bytesLeftOut)} of it was not kept.`),
    ]
  );
}

function detailsOf(submission) {
  const { tests = [], groups = [], code, limits, message } = submission;
  const run = tests.filter((test) => test.verdict !== "SKIP");
  const withMore = run.filter(
    (test) => test.details || test.excerpts || test.image || test.team_message,
  );
  const rank = (test) =>
    test === tests[submission.deciding_test] ? 0 : hasFailed(test) ? 1 : fallsShort(test) ? 2 : 3;
  const [first, ...others] = withMore.sort((left, right) => rank(left) - rank(right));
  const told = { ...first, ...first?.details?.() };
  const compilerOutput = code?.compiler ?? submission.compile?.output;
  const leftOut = run.filter((test) => test.details === null).length;
  return make(
    "div.details",
    {},
    factsOn(submission, run.length, tests.length),
    message && message !== `${told.name}: ${told.message}` && make("p.message", {}, message),
    (submission.warnings ?? []).map((warning) => warningCard(warning)),
    run.length > 0 && strip(tests, 600),
    submission.score != null &&
      make(
        "div.chips",
        {},
        groups.map((group) => make("span", {}, `${group.name} `, badge(group))),
      ),
    compilerOutput && figure("The compiler's output", textBlock(compilerOutput)),
    first && testPanel(first),
    others.length > 0 && morePanels(others),
    leftOut > 0 && make("p.soft", {}, `The details of ${counted(leftOut, "test")} are ${LEFT_OUT}`),
    code === null && make("p.soft", {}, `The source and the compiler's output are ${LEFT_OUT}`),
    code && sourceSection(code, told.crash),
    run.length > 0 && [make("h3", {}, "Tests"), testTable(run, limits)],
  );
}
