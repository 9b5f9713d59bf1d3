// The overview of a batch: each author's best results, and what changed since a baseline.

function authorButton(author) {
  const filter = () => address.change({ q: author, show: null });
  return author && make("button", { title: `Show only ${author}`, onclick: filter }, author);
}

function meritOf(submission) {
  if (!submission) return -Number.MAX_VALUE;
  const { verdict, score, lower_is_better: lowerIsBetter } = submission;
  if (lowerIsBetter && verdict === "AC") return -score;
  if (lowerIsBetter || score == null) return verdict === "AC" ? 1 : -Number.MAX_VALUE / 2;
  return score;
}

function standingsSection({ problems, rows }) {
  const MOST_COLUMNS = 60;
  const tries = new Map();
  const pairOf = ({ author, problem }) => JSON.stringify([author, problem]);
  for (const pair of graded.map(pairOf)) tries.set(pair, (tries.get(pair) ?? 0) + 1);
  const cellFor = (best) => {
    const count = tries.get(pairOf(best));
    return [opener(best, badge(best)), count > 1 && make("span.soft", {}, ` ${count} tries`)];
  };
  const problemColumn = (label, index) => {
    const bestOf = (row) => graded[row.best[index]];
    const all = rows.map(bestOf).filter(Boolean);
    return {
      label,
      id: `problem ${label}`,
      highFirst: true,
      key: (row) => meritOf(bestOf(row)),
      cell: (row) => bestOf(row) && cellFor(bestOf(row)),
      foot: `${all.filter((best) => best.solved).length} of ${all.length}`,
    };
  };
  const columns = [
    {
      label: "Author",
      key: (row) => row.author,
      cell: (row) => authorButton(row.author),
      foot: "Solved by",
    },
    {
      label: "Solved",
      key: (row) => [row.solved, row.score ?? 0],
      cell: (row) => String(row.solved),
      highFirst: true,
    },
    rows.some((row) => row.score != null) && {
      label: "Score",
      key: (row) => [row.score ?? 0, row.solved],
      cell: (row) => numberText(row.score),
      highFirst: true,
    },
    ...(problems.length <= MOST_COLUMNS ? problems.map(problemColumn) : []),
  ];
  const table = sortableTable("Best results", columns.filter(Boolean), 25, "standings");
  overviews.push((isShown) => {
    const authors = new Set([...isShown].map((one) => one.author));
    table.show(rows.filter((row) => authors.has(row.author)));
  });
  const solved = rows.reduce((sum, row) => sum + row.solved, 0);
  const accepted = graded.filter((one) => one.solved).length;
  const note = `${counted(accepted, "accepted submission")} count as ${solved} solved, since an author solves a problem only once.`;
  return [
    make("h2", {}, "Best results"),
    table.element,
    accepted !== solved && make("p.soft", {}, note),
  ];
}

function changesSection({ summary, changes, added, removed }) {
  const absent = () => make("span.soft", {}, "absent");
  const now = new Map(
    everything.map((one) => [JSON.stringify([one.id, one.author ?? "", one.problem]), one]),
  );
  const current = (change) =>
    change.after && now.get(JSON.stringify([change.id, change.author, change.problem]));
  const scoreOrder = (score) => score ?? -Number.MAX_VALUE / 2;
  const table = sortableTable(
    "Changes",
    [
      {
        label: "Submission",
        key: (change) => change.id,
        cell: (change) =>
          current(change) ? opener(current(change), make("span.link", {}, change.id)) : change.id,
      },
      {
        label: "Author",
        key: (change) => change.author,
        cell: (change) => authorButton(change.author),
      },
      { label: "Problem", key: (change) => change.problem, cell: (change) => change.problem },
      {
        label: "Before",
        key: (change) => [change.before ?? "", scoreOrder(change.score_before)],
        cell: (change) =>
          change.before
            ? badge({
                verdict: change.before,
                score: change.score_before,
                max_score: current(change)?.max_score,
              })
            : absent(),
      },
      {
        label: "After",
        key: (change) => [change.after ?? "", scoreOrder(change.score_after)],
        cell: (change) => (current(change) ? badge(current(change)) : absent()),
      },
    ],
    25,
    "changes",
  );
  const all = [...changes, ...added, ...removed];
  overviews.push((isShown) => {
    const isFiltered = isShown.size < everything.length;
    const shown = all.filter((change) => !isFiltered || isShown.has(current(change)));
    table.show(shown);
    table.element.hidden = shown.length === 0;
  });
  return [make("h2", {}, "Changes since the baseline"), make("p", {}, summary), table.element];
}
