// All submissions, a page at a time. The server does the searching.

/** Each has the same name in the address and in the API. */
const SEARCH_FILTERS = ["search", "author", "problem", "language", "verdict", "status"];
const TYPING_PAUSE_MS = 300;
const LOOK_UPS_IN_A_ROUND = 5;

function queryOf(names) {
  const pairs = names.map((name) => [name, address.get(name)]);
  // Only an author is matched exactly.
  const trimmed = pairs.map(([name, text]) => [name, name === "author" ? text : text.trim()]);
  return new URLSearchParams(trimmed.filter(([, text]) => text));
}

async function rejudgeMatches() {
  const query = queryOf(SEARCH_FILTERS);
  const filters = [...query].map(([name, value]) => `${name} “${value}”`).join(", ");
  const question = filters ? `Rejudge all with ${filters}?` : "Rejudge every submission?";
  const consequence = "This covers all pages. Old verdicts stand until the new ones are in.";
  if (!(await confirmed(question, consequence, "Rejudge"))) return;
  const options = { method: "POST", timeoutMs: LONG_TIMEOUT_MS };
  const { count, warnings = [] } = await ask(`v1/rejudge?${query}`, options);
  return [`${counted(count, "submission")} will be graded again.`, ...warnings].join(" ");
}

function searchControls() {
  const box = (name, label) =>
    make("input", {
      type: "search",
      name,
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
      oninput: ({ target }) =>
        address.change({ [name]: target.value, cursor: null }, { typed: name }),
    });
  const choice = (name) =>
    make("select", {
      name,
      "aria-label": `Filter by ${name}`,
      onchange: ({ target }) => address.change({ [name]: target.value, cursor: null }),
    });
  const boxes = [
    box("search", "Search author, problem, id, language"),
    box("author", "Exact author"),
  ];
  const selects = ["problem", "language", "verdict"].map(choice);

  function show() {
    for (const one of boxes)
      if (one.value !== address.get(one.name)) one.value = address.get(one.name);
    const values = {
      problem: catalogue.problems.map(({ id }) => id),
      language: catalogue.languages.map(({ code }) => code),
      verdict: ["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"],
    };
    for (const one of selects) {
      const choices = values[one.name].map((value) => [value, value]);
      offer(one, [["", `All ${one.name}s`], ...choices], address.get(one.name));
    }
  }
  address.watch(SEARCH_FILTERS, show);
  addEventListener("catalogue", show);
  show();
  const rejudge = actionButton("Rejudge matches…", rejudgeMatches);
  return make("div.controls", { role: "search" }, boxes, selects, rejudge);
}

function submissionRow(first, onFailure) {
  const { id } = first;
  const shared = jobCells(first, linkTo({ submission: id }, shortId(id)));
  const usage = make("span.last", {});
  const element = make(
    "details.entry",
    { ontoggle },
    make("summary.line", {}, shared.cells, usage),
  );
  const row = { id, element, update, summary: first, panel: null, dueAt: 0 };

  function ontoggle() {
    row.panel?.element.remove();
    row.panel = element.open ? submissionPanel(id) : null;
    if (!row.panel) return;
    element.append(row.panel.element);
    // If this fails, the next round tries again and reports it.
    row.panel.update(row.summary).catch(onFailure);
  }

  function update(now) {
    row.summary = now;
    const isSettled = !now || (now.status === "done" && !element.open);
    row.dueAt = performance.now() + (isSettled ? 30000 : 0);
    if (now) shared.update(now);
    else shared.end("deleted");
    const hasRun = now?.time_ms != null && !["CE", "JE", null].includes(now.verdict);
    fill(usage, hasRun && `${timeText(now.time_ms)} · ${memoryText(now.memory_kib)}`);
  }
  return row;
}

function searchView() {
  const list = steadyList("found", ["Submission", ...JOB_HEADINGS, "Used"], (item) =>
    submissionRow(item, () => view.poller.soon()),
  );
  const pageQuery = () => String(queryOf([...SEARCH_FILTERS, "cursor"]));
  let shownQuery = null;
  let next = null;
  const turn = (label, cursorOf) => {
    const onclick = ({ target }) => {
      if (!isEnabled(target)) return;
      address.change({ cursor: cursorOf() });
      scrollTo(0, 0);
    };
    return make("button.action", { onclick }, label);
  };
  const [newest, older] = [turn("Newest", () => null), turn("Older", () => next)];

  function enter() {
    if (pageQuery() === shownQuery) return;
    list.say("Searching…");
    enable(older, false);
  }

  function captionFor(count) {
    const isFirstPage = !address.get("cursor");
    if (count === 0) return isFirstPage ? "No submission matches." : "No older submission matches.";
    if (!isFirstPage) return counted(count, "older submission");
    return next ? `The newest ${count}. There are older ones.` : counted(count, "submission");
  }

  /** Rows that are held on show must stay true after they have left the page that is asked for. */
  async function lookUp(leftOver) {
    const due = leftOver.filter((row) => row.summary && row.dueAt <= performance.now());
    // Those that are open may just have been acted on.
    due.sort((left, right) => right.element.open - left.element.open || left.dueAt - right.dueAt);
    for (const row of due.slice(0, LOOK_UPS_IN_A_ROUND)) row.update(await askForSummary(row.id));
  }

  async function refresh() {
    const query = pageQuery();
    const page = await ask(`v1/submissions?limit=${ROWS_ON_A_PAGE}${query && `&${query}`}`);
    if (query !== pageQuery()) return;
    const leftOver = list.show(page.submissions, { isForced: query !== shownQuery });
    shownQuery = query;
    next = page.next;
    enable(older, next !== null);
    enable(newest, address.get("cursor") !== "");
    list.say(captionFor(page.submissions.length));
    await lookUp(leftOver);
    for (const row of list.rows.values()) await row.panel?.update(row.summary);
  }

  address.watch([...SEARCH_FILTERS, "cursor"], () => {
    enter();
    view.poller.soon(document.activeElement.matches("input") ? TYPING_PAUSE_MS : 0);
  });
  const pages = make("div.actions", {}, newest, older);
  const view = {
    element: make("section", {}, searchControls(), list.parts, pages),
    enter,
    refresh,
  };
  return view;
}
