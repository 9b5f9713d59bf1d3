// The report: an overview of a batch or of a verification, above the list of submissions.

const list = submissionList();
const filters = filterBar();
/** Each redraws a part of the overview, given the submissions that pass the filters. */
const overviews = [];
let filtered = [];
let lastOpener = null;

function applyFilters() {
  filtered = filters.apply(everything);
  const isShown = new Set(filtered);
  for (const overview of overviews) overview(isShown);
}

/** Lists all that pass the filters, or else the one that was picked and its author's other tries. */
function showList() {
  const picked = byKey.get(address.get("show"));
  const isOtherTry = (one) =>
    one !== picked && one.author && one.author === picked.author && one.problem === picked.problem;
  list.show(picked ? [picked, ...everything.filter(isOtherTry)] : filtered);
  backButton.hidden = !picked;
}

function followPick() {
  if (backButton.hidden) {
    lastOpener?.focus();
    lastOpener = null;
    return;
  }
  backButton.parentElement.scrollIntoView();
  list.rows.querySelector("details[open] summary")?.focus({ preventScroll: true });
}

function opener(submission, content) {
  const pick = (event) => {
    lastOpener = event.currentTarget;
    address.change({ show: submission.key, open: submission.key });
  };
  return make("button", { title: `Open ${submission.id}`, onclick: pick }, content);
}

/** Most come from a problem, so each is shown once, and not only in its submissions. */
function verdictWarnings() {
  const counts = new Map();
  for (const { warnings = [] } of graded) {
    for (const warning of warnings) counts.set(warning, (counts.get(warning) ?? 0) + 1);
  }
  if (counts.size === 0 || graded.length === 1) return null;
  const cards = make("div", {});
  const card = ([warning, count]) => warningCard(warning, counted(count, "submission"));
  const pages = pager(cards, card, 3);
  pages.show([...counts]);
  return [cards, pages.more];
}

function omissions({ sources, tests }) {
  const parts = [
    sources > 0 && `sources of ${counted(sources, "submission")}`,
    tests > 0 && `details of ${counted(tests, "test")}`,
  ].filter(Boolean);
  return (
    parts.length > 0 &&
    make("p.soft.omissions", {}, `The ${parts.join(" and the ")} are ${LEFT_OUT}`)
  );
}

function headline() {
  const failed = data.problems.filter((report) => !report.ok).map((report) => report.problem);
  const authors = data.standings.rows.length;
  const parts = [
    data.author,
    graded.length > 0 && counted(graded.length, "submission"),
    authors > 0 && !data.author && counted(authors, "author"),
    authors > 0 && counted(data.standings.problems.length, "problem"),
    data.problems.length > 0 && `${counted(data.problems.length, "problem")} verified`,
    data.problems.length > 0 && (failed.length > 0 ? `failed: ${failed.join(", ")}` : "all OK"),
  ];
  return make("p.soft", {}, parts.filter(Boolean).join(" · ") || "There are no results.");
}

const backButton = make(
  "button.action.back",
  { hidden: "", onclick: () => address.change({ show: null, open: null }) },
  "← Back to the overview",
);
const failedFirst = [...data.problems].sort((left, right) => left.ok - right.ok);
document
  .querySelector("main")
  .append(
    make(
      "div",
      {},
      headline(),
      omissions(data.left_out),
      verdictWarnings(),
      everything.length > 1 && filters.element,
      data.comparison && changesSection(data.comparison),
      data.standings.rows.length > 0 && standingsSection(data.standings),
      failedFirst.map(problemSection),
      everything.length > 0 &&
        make("div.submissions", {}, make("h2", {}, "Submissions"), backButton, list.element),
    ),
  );
address.watch(FILTERS, applyFilters);
address.watch([...FILTERS, "show"], showList);
address.watch(["show"], followPick);
applyFilters();
showList();
if (!backButton.hidden) followPick();
else if (address.get("open"))
  setTimeout(() => list.rows.querySelector("details[open]")?.scrollIntoView());
