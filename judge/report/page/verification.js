// The overview of a verification: each problem's findings, solvers and times.

function witnessPanes({ change, input, input_bytes: bytes, command }) {
  const isCut = new TextEncoder().encode(input).length < bytes;
  return [
    make(
      "div.witness",
      {},
      change &&
        figure(
          `The change, on line ${change.line}`,
          textBlock(
            make("del", {}, `- ${change.before}\n`),
            make("ins", {}, `+ ${change.after}\n`),
          ),
        ),
      figure(
        `${isCut ? "The start of the input" : "The input"} (${counted(bytes, "byte")})`,
        numberedBlock(input, 1),
      ),
    ),
    make("p.soft", {}, "To reproduce: ", make("code", {}, command)),
  ];
}

function findingCard({ severity, code, subject, file, message, witness }) {
  const tone = severity === "error" ? "bad" : "slow";
  return make(
    `div.card.finding.${tone}`,
    {},
    make(`span.badge.${tone}`, {}, severity),
    " ",
    make("b", {}, code),
    ` ${subject} `,
    make("span.soft", {}, file),
    make("p.message", {}, message),
    witness && witnessPanes(witness),
  );
}

function solverTable({ problem, solvers }) {
  const { groups } = solvers[0];
  const isLeaf = (group, index) => !groups[index + 1]?.name.startsWith(`${group.name}/`);
  const timed = (result, ms, wallMs) => [
    badge(result),
    ms != null && make("span.soft", {}, ` ${wallMs ? `${timeText(wallMs)} wall` : timeText(ms)}`),
  ];
  const groupColumn = (group) => {
    const own = (solver) => solver.groups.find(({ name }) => name === group.name);
    return {
      id: `group ${group.name}`,
      label: group.name.replace(/^secret\//, ""),
      highFirst: true,
      key: (solver) => own(solver)?.time_ms ?? -1,
      cell: (solver) =>
        own(solver)?.time_ms != null &&
        timed(own(solver), own(solver).time_ms, own(solver).wall_ms),
    };
  };
  const table = sortableTable(
    `Solvers of ${problem}`,
    [
      {
        label: "Solver",
        key: (solver) => solver.id,
        cell: (solver) => opener(solver, make("span.link", {}, solver.id)),
      },
      {
        label: "Expected",
        key: (solver) => `${solver.as_expected} ${solver.expected}`,
        cell: (solver) =>
          solver.as_expected
            ? solver.expected && `✓ ${solver.expected}`
            : make("span.badge.bad", {}, `✗ missed ${solver.expected}`),
      },
      {
        label: "Result",
        key: (solver) => solver.time_ms,
        highFirst: true,
        cell: (solver) =>
          timed(
            solver,
            solver.ran ? solver.time_ms : null,
            solver.verdict === "TLE" && solver.waited_ms,
          ),
      },
      ...groups.filter(isLeaf).map(groupColumn),
    ],
    PAGE_SIZE,
    `solvers of ${problem}`,
  );
  overviews.push((isShown) => {
    const shown = solvers.filter((solver) => isShown.has(solver));
    table.show(shown);
    table.element.hidden = shown.length === 0;
  });
  return table.element;
}

function findingList(findings) {
  const cards = make("div", {});
  const pages = pager(cards, findingCard, 10);
  pages.show(findings);
  return [cards, pages.more];
}

/** More than a few are folded away, so that they do not bury the errors and the solvers. */
function warningList(warnings) {
  if (warnings.length <= 2) return findingList(warnings);
  const codes = [...new Set(warnings.map((warning) => warning.code))].join(", ");
  const label = make("span", {}, `${counted(warnings.length, "warning")}: ${codes}`);
  return make("details", {}, make("summary.action", {}, label), findingList(warnings));
}

function problemSection(report) {
  const ofSeverity = (wanted) => report.findings.filter(({ severity }) => severity === wanted);
  const limit = report.solvers[0]?.limits.time_ms;
  const section = make(
    "section",
    {},
    make(
      "h2",
      {},
      make(`span.badge.${report.ok ? "good" : "bad"}`, {}, report.ok ? "✓ OK" : "✗ FAILED"),
      " ",
      report.problem,
    ),
    report.strength.map((sentence) => make("p.strength", {}, sentence)),
    findingList(ofSeverity("error")),
    findingList(ofSeverity("warning").filter(({ witness }) => witness)),
    warningList(ofSeverity("warning").filter(({ witness }) => !witness)),
    report.changes.map((change) =>
      make("p", {}, `Changed: ${change.solver} was ${change.before}, and is ${change.after}.`),
    ),
    report.lost_tests.length > 0 &&
      make("p", {}, `Tests lost since the baseline: ${report.lost_tests.join(", ")}.`),
    report.solvers.length > 0 && [
      solverTable(report),
      report.unchecked.map((sentence) => make("p.unchecked", {}, sentence)),
      make("p.soft", {}, `The time limit is ${timeText(limit)}. ${report.range}`),
      report.recommendation && make("p.recommendation", {}, report.recommendation),
      timePlot(report),
    ],
  );
  overviews.push(() => {
    section.hidden = !["", report.problem].includes(address.get("problem"));
  });
  return section;
}
