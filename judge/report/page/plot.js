// Each solver's time on each test, against the time limit. The scale is logarithmic.

const MOST_DOTS = 300;

/** From whole powers of ten, which hold every time and limit. */
function timeScale(times) {
  const least = Math.max(0, Math.floor(Math.log10(times.reduce((a, b) => Math.min(a, b)))));
  const most = Math.log10(times.reduce((a, b) => Math.max(a, b)) * 1.5);
  const low = Math.min(least, Math.floor(most) - 1);
  const percent = (ms) => `${3 + (94 * Math.max(0, Math.log10(ms) - low)) / (most - low)}%`;
  const ticks = Array.from({ length: Math.floor(most) - low + 1 }, (_, step) => 10 ** (low + step));
  return { percent, ticks };
}

function timePlot({ problem, solvers, recommended_limit: recommended }) {
  const limit = solvers[0].limits.time_ms;
  const runs = new Map(
    solvers.map((solver) => [solver, solver.tests.filter((test) => test.verdict !== "SKIP")]),
  );
  const margins = recommended && [
    limit / recommended.accepted_margin,
    limit * recommended.too_slow_margin,
  ];
  const { percent, ticks } = timeScale([
    limit,
    ...(recommended ? [recommended.time_ms, ...margins] : []),
    ...[...runs.values()].flat().map((test) => test.time_ms),
  ]);
  const rule = (kind, ms) =>
    make(`line.${kind}`, { x1: percent(ms), x2: percent(ms), y1: 0, y2: "100%" });
  const backdrop = () => [
    margins &&
      make("rect.margin", {
        x: percent(margins[0]),
        width: `${Number.parseFloat(percent(margins[1])) - Number.parseFloat(percent(margins[0]))}%`,
        height: "100%",
      }),
    ticks.map((ms) => rule("tick", ms)),
    rule("limit", limit),
    recommended && rule("recommended", recommended.time_ms),
  ];

  // Within a row, tests go from top to bottom, so that those of equal time stay apart.
  const dot = (test, index, all) =>
    make(
      `circle.${toneOf(outcomeOf(test))}`,
      { cx: percent(test.time_ms), cy: `${20 + (60 * (index + 0.5)) / all.length}%`, r: 3.5 },
      make("title", {}, `${test.name}: ${test.verdict}, ${timeText(test.time_ms)}`),
    );
  function row(solver) {
    const tests = runs.get(solver);
    const slowest = new Set([...tests].sort((a, b) => b.time_ms - a.time_ms).slice(0, MOST_DOTS));
    const label = `${solver.id}: at most ${timeText(solver.time_ms)} on ${counted(tests.length, "test")}`;
    return make(
      "div.plot-row",
      {},
      opener(solver, solver.id),
      make(
        "svg",
        { role: "img", "aria-label": label },
        backdrop(),
        tests.filter((test) => slowest.has(test)).map(dot),
      ),
    );
  }

  const rows = new Map(
    solvers.filter((solver) => solver.ran).map((solver) => [solver, row(solver)]),
  );
  const tickText = (ms) => (ms < 1000 ? `${ms} ms` : `${ms / 1000} s`);
  const axis = make(
    "svg",
    { "aria-hidden": true },
    ticks.map((ms, index) =>
      make(index === 0 ? "text.first" : "text", { x: percent(ms), y: "70%" }, tickText(ms)),
    ),
  );
  const key = (kind, text) => make(`span.key.${kind}`, {}, text);
  const isCut = [...runs.values()].some((tests) => tests.length > MOST_DOTS);
  const plot = make(
    "figure.card.plot",
    { "aria-label": `Times of the solvers of ${problem}` },
    [...rows.values()],
    make("div.plot-row", {}, make("span", {}), axis),
    make(
      "figcaption",
      {},
      make(
        "span",
        {},
        isCut ? `CPU time on each solver's ${MOST_DOTS} slowest tests` : "CPU time on each test",
      ),
      make("span", {}, "● passed ○ did not"),
      key("limit", `limit ${timeText(limit)}`),
      recommended && [
        key("margin", `its margins, ${timeText(margins[0])} to ${timeText(margins[1])}`),
        key("recommended", `recommended ${timeText(recommended.time_ms)}`),
      ],
    ),
  );
  overviews.push((isShown) => {
    for (const [solver, element] of rows) element.hidden = !isShown.has(solver);
    plot.hidden = [...rows.values()].every((element) => element.hidden);
  });
  return plot;
}
