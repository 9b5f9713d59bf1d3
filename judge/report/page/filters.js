// Tiles that count the outcomes and filter by them, a search box and a choice of problem.

/** A jury's solver may be meant to fail, so what counts is whether it did as it should. */
function tileOf(submission) {
  if (submission.as_expected == null) return outcomeOf(submission);
  return submission.as_expected ? "EXPECTED" : "UNEXPECTED";
}

/** Without accents and letter case. */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const searchedTexts = new WeakMap();

function searchedTextOf(one) {
  if (!searchedTexts.has(one)) {
    const fields = [one.id, one.author, one.problem, one.language, one.verdict, one.message];
    fields.push(one.author_id, one.late ? "late" : "");
    searchedTexts.set(one, folded(fields.join(" ")));
  }
  return searchedTexts.get(one);
}

/** An author's name finds that author alone. Any other text finds all that hold its words. */
function search(submissions, text) {
  const plain = folded(text).trim();
  if (plain === "") return submissions;
  for (const isName of [
    (author) => author === text,
    (author) => author === text.trim(),
    (author) => folded(author) === plain,
  ]) {
    const own = submissions.filter((one) => one.author && isName(one.author));
    if (own.length > 0) return own;
  }
  const words = plain.split(/\s+/);
  return submissions.filter((one) => words.every((word) => searchedTextOf(one).includes(word)));
}

const FILTERS = ["q", "problem", "verdict"];

function filterBar() {
  const tiles = make("div.tiles", { role: "group", "aria-label": "Filter by verdict" });
  const box = make("input", {
    type: "search",
    placeholder: "Filter by author, file, language or message",
    "aria-label": "Filter",
    oninput: () => address.change({ q: box.value, show: null }, { typed: "q" }),
  });
  const problem = make(
    "select",
    {
      "aria-label": "Problem",
      onchange: () => address.change({ problem: problem.value, show: null }),
    },
    make("option", { value: "" }, "All problems"),
  );

  function tileFor(outcome) {
    const toggle = () =>
      address.change({ verdict: address.toggled("verdict", outcome), show: null });
    return make(
      `button.tile.${toneOf(outcome)}`,
      { "data-outcome": outcome, onclick: toggle },
      make("b", {}),
      make("span", {}, OUTCOMES[outcome][2]),
    );
  }
  const allTiles = Object.keys(OUTCOMES).map(tileFor);

  function count(submissions, chosen) {
    const counts = new Map();
    for (const outcome of submissions.map(tileOf))
      counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    const focused = document.activeElement;
    const shown = allTiles.filter(
      ({ dataset }) => counts.has(dataset.outcome) || chosen.includes(dataset.outcome),
    );
    for (const tile of shown) {
      tile.firstChild.textContent = (counts.get(tile.dataset.outcome) ?? 0).toLocaleString("en");
      tile.setAttribute("aria-pressed", chosen.includes(tile.dataset.outcome));
    }
    tiles.replaceChildren(...shown);
    if (shown.includes(focused)) focused.focus();
  }

  function offerProblems(submissions) {
    const names = new Set([address.get("problem"), ...submissions.map((one) => one.problem)]);
    for (const option of problem.options) names.delete(option.value);
    for (const name of [...names].sort(collator.compare))
      problem.append(make("option", { value: name }, name));
  }

  /** Shows the address's filters, and gives the submissions that pass them. */
  function apply(submissions) {
    offerProblems(submissions);
    if (box.value !== address.get("q")) box.value = address.get("q");
    const wanted = address.get("problem");
    problem.value = wanted;
    const found = search(submissions, address.get("q")).filter(
      (one) => !wanted || one.problem === wanted,
    );
    const chosen = address.all("verdict");
    count(found, chosen);
    return found.filter((one) => chosen.length === 0 || chosen.includes(tileOf(one)));
  }

  return { element: make("div", {}, tiles, make("div.filters", {}, box, problem)), apply };
}
