// The list of submissions. Each has a `key`, by which the address names those that are open.

/** A row that opens into its details. `load` gives the whole verdict, and may take its time. */
function entryFor(submission, load) {
  const { ran, tests = [] } = submission;
  const entry = make(
    "details.entry",
    { "data-key": submission.key },
    make(
      "summary.row",
      {
        onclick: (event) => {
          event.preventDefault();
          entry.open = !entry.open;
          address.change({ open: address.toggled("open", submission.key, entry.open) });
        },
      },
      make(
        "span",
        { title: submission.id },
        submission.id,
        submission.author &&
          !submission.id.startsWith(submission.author) &&
          make("span.soft", {}, ` ${submission.author}`),
      ),
      make("span", {}, submission.problem),
      make(
        "span",
        {},
        badge(submission),
        submission.late && make("span.soft", {}, " late"),
        submission.as_expected === false && make("b", { title: "Not as expected" }, " ≠"),
      ),
      make("span", {}, ran && timeText(submission.time_ms)),
      make("span", {}, ran && memoryText(submission.memory_kib)),
      ran && tests.length > 0 ? strip(tests, 24) : make("span.soft", {}, submission.message),
    ),
  );
  entry.addEventListener("toggle", async () => {
    if (!entry.open || entry.childElementCount > 1) return;
    const place = entry.appendChild(make("div", {}));
    place.append(detailsOf(await load(submission)));
  });
  return entry;
}

/** From each submission to its share of its problem's score, so that any two can be compared. */
function sharesOf(submissions) {
  const best = new Map();
  const merit = (one) => (one.lower_is_better ? -one.score : one.score);
  for (const one of submissions) {
    if (one.score != null)
      best.set(one.problem, Math.max(best.get(one.problem) ?? -Infinity, merit(one)));
  }
  return (one) => {
    if (one.score == null) return one.verdict === "AC" ? 1 : 0;
    if (one.max_score > 0) return one.score / one.max_score;
    // With no maximum, the best score here stands for it.
    const top = best.get(one.problem);
    if (merit(one) === top) return one.verdict === "AC" || top > 0 ? 1 : 0;
    return top > 0 ? merit(one) / top : top / merit(one);
  };
}

function submissionList(load = (submission) => submission) {
  let items = [];
  let shareOf = null;
  const number = (name) => (submission) => submission[name] ?? -1;
  const order = sorter(
    [
      { label: "Submission", key: (one) => one.id },
      { label: "Problem", key: (one) => one.problem },
      { label: "Verdict", key: (one) => [one.verdict, -shareOf(one)] },
      {
        label: "Score",
        key: (one) => [shareOf(one), Number(one.verdict === "AC")],
        highFirst: true,
      },
      { label: "Time", key: number("time_ms"), highFirst: true },
      { label: "Memory", key: number("memory_kib"), highFirst: true },
    ],
    () => show(items),
    "sort",
  );
  const rows = make("div", {});
  const isOpen = (key) => address.all("open").includes(key);
  const pages = pager(
    rows,
    (one) => entryFor(one, load),
    PAGE_SIZE,
    (one) => isOpen(one.key),
  );
  const status = make("p.soft", { role: "status" });

  function show(list) {
    items = list;
    shareOf = sharesOf(list);
    status.textContent =
      list.length === 0 ? "No submission matches." : counted(list.length, "submission");
    pages.show(order.sorted(items));
    for (const entry of rows.children) entry.open = isOpen(entry.dataset.key) || items.length === 1;
  }
  address.watch(["open"], () => {
    const drawn = new Map([...rows.children].map((entry) => [entry.dataset.key, entry]));
    if (items.some(({ key }) => !drawn.has(key) && isOpen(key))) return show(items);
    for (const [key, entry] of drawn) entry.open = isOpen(key);
  });

  const [name, problem, verdict, score, ...others] = order.buttons;
  const heading = make("div.row.heading", {}, [
    name,
    problem,
    make("span", {}, verdict, " · ", score),
    ...others,
    make("span", {}, "Tests"),
  ]);
  const element = make("div", {}, status, make("div.card", {}, heading, rows), pages.more);
  return { element, rows, show };
}
