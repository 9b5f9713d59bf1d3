// The server's condition: the bar that says whether to trust the page, the counts and the workers.

/** Sentences on all that holds grading up, the gravest first. */
function warningsOf({ ok, queue_up: isQueueUp, workers, faults, unserved_languages: unserved }) {
  return [
    isQueueUp === false && "NATS is down. Submissions are kept, and wait until it is back.",
    !ok && "Grading is paused by a fault.",
    workers.length === 0 && "No worker is running.",
    workers.length > 0 && unserved.length > 0 && `No worker can grade ${unserved.join(", ")}.`,
    ...faults.map(({ host, summary }) => `${host}: ${summary}.`),
  ].filter(Boolean);
}

/** Its height is fixed, so that a warning pushes nothing. */
function healthBar() {
  const title = document.title;
  const word = make("b", {});
  const text = make("span", {});
  const age = make("span.age", {});
  const element = make("div.health", {}, make("p", { role: "status" }, word, " ", text), age);
  let freshAt = null;

  function conditionOf(state, trouble) {
    if (trouble) return ["bad", "Out of date", `${trouble} Trying again.`];
    if (session.isRefused) return ["none", "Signed out", ""];
    if (!state) return ["none", "Connecting…", ""];
    const warnings = warningsOf(state);
    return warnings.length > 0 ? ["slow", "Warning", warnings.join(" ")] : ["good", "Live", ""];
  }

  function show(state, trouble) {
    const [tone, summary, reasons] = conditionOf(state, trouble);
    if (state && !trouble) freshAt = Date.parse(state.now);
    element.className = `health ${tone}`;
    element.title = reasons;
    setText(word, summary);
    setText(text, reasons);
    setText(age, freshAt ? `as of ${clockText(freshAt)}` : "");
    document.body.classList.toggle("stale", Boolean(trouble));
    const wanted = tone === "good" ? title : `${summary} · ${title}`;
    if (document.title !== wanted) document.title = wanted;
  }
  return { element, show };
}

/** Each tile counts the submissions with one status, and filters by it. */
function countTiles() {
  const isChosen = (name) => currentView() === "submissions" && address.get("status") === name;
  const tiles = [
    ["queued", "Queued", "slow"],
    ["running", "Running", "odd"],
    ["done", "Done", "good"],
  ].map(([name, label, tone]) => {
    const onclick = () =>
      address.change({
        status: isChosen(name) ? null : name,
        view: null,
        submission: null,
        cursor: null,
      });
    const attributes = { "data-status": name, onclick };
    return make(`button.tile.${tone}`, attributes, make("b", {}), make("span", {}, label));
  });
  function show(state) {
    for (const tile of tiles) {
      const name = tile.dataset.status;
      setText(tile.firstChild, state.submissions[name].toLocaleString("en"));
      tile.setAttribute("aria-pressed", isChosen(name));
    }
  }
  const element = make("div.tiles", { role: "group", "aria-label": "Filter by status" }, tiles);
  return { element, show };
}

function workersView() {
  const [callbacks, workers, warnings] = ["p.soft", "div", "div"].map((tag) => make(tag, {}));
  const workerCard = ({ name, jobs, slots, languages, preparing }) =>
    make(
      "div.card.finding.none",
      {},
      make("b", {}, name),
      ` ${jobs} of ${counted(slots, "slot")} busy`,
      preparing.length > 0 && `, preparing ${preparing.join(", ")}`,
      make("p.soft", {}, languages.join(", ")),
    );
  function show(state) {
    fill(callbacks, `${counted(state.callbacks_pending, "callback")} to deliver.`);
    fill(workers, state.workers.map(workerCard));
    fill(
      warnings,
      warningsOf({ ...state, faults: [] }).map((warning) => warningCard(warning)),
      state.faults.map(({ host, summary, cause }) => warningCard(`${host}: ${summary}`, cause)),
    );
  }
  return { element: make("section", {}, callbacks, warnings, workers), show };
}
