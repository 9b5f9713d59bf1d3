// A form that runs a solution on a problem's samples. It makes a run, and never a submission.

const MOST_SOURCE_BYTES = 4 * 2 ** 20;

function problemSummary(problem) {
  const { title, id, limits, samples = [], statement, preparing, error } = problem;
  const pane = (caption, text) => text != null && figure(caption, textBlock(text));
  const time = limits?.time_ms == null ? "No time limit yet" : timeText(limits.time_ms);
  const heading = make("summary", {}, make("span", {}, "Statement"));
  return [
    make("h2", {}, title || id),
    error && warningCard(error),
    limits && make("p.soft", {}, `${time} · ${memoryText(limits.memory_kib)}`),
    preparing && make("p.soft", {}, "Waiting for a worker to prepare the problem…"),
    !preparing && !error && samples.length === 0 && warningCard("This problem has no samples."),
    samples.length > 0 &&
      !problem.can_run_samples &&
      warningCard("These samples are not among the problem's tests, so they cannot be run."),
    statement && make("details", {}, heading, textBlock(statement)),
    samples.map(({ name, input, answer, interaction }) => [
      make("h3", {}, name),
      make("div.panes", {}, [
        pane("Input", input),
        pane("Answer", answer),
        pane("Dialogue", interaction),
      ]),
    ]),
  ];
}

function tryView() {
  const problem = make("select", { name: "samples_of", onchange: chooseProblem });
  const language = make("select", { name: "run_language" });
  const file = make("input", { type: "file", onchange: readFile });
  const source = make("textarea", {
    rows: 14,
    spellcheck: false,
    autocapitalize: "off",
    wrap: "off",
    onkeydown: (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) start.click();
    },
  });
  const [about, outcome] = [make("div.about", {}), make("div.outcome", {})];
  const state = make("span.state", { role: "status" });
  const start = actionButton("Run on the samples", startRun);
  const stop = actionButton("Stop", stopRun);
  let runId = null;
  let described = null;

  function follow(id, ...words) {
    runId = id;
    enable(start, id === null);
    enable(stop, id !== null);
    fill(state, ...words);
  }

  function offerChoices() {
    const allowed = catalogue.problems.find(({ id }) => id === problem.value)?.languages ?? [];
    const languages = catalogue.languages
      .filter(({ code }) => allowed.length === 0 || allowed.includes(code))
      .map(({ code, name }) => [code, name]);
    offer(problem, [["", "Choose…"], ...catalogue.problems.map(({ id }) => [id, id])]);
    offer(language, [["", "Choose…"], ...languages]);
  }

  function chooseProblem() {
    described = null;
    about.replaceChildren();
    offerChoices();
    view.poller.soon();
  }

  async function readFile() {
    const [chosen] = file.files;
    if (!chosen) return;
    if (chosen.size > MOST_SOURCE_BYTES) return notice.show("That file is too large.", "bad");
    source.value = await chosen.text();
    // So that the same file can be chosen again after an edit.
    file.value = "";
    const extension = chosen.name.split(".").at(-1);
    const fitting = catalogue.languages
      .filter(({ extensions }) => extensions.some((one) => one.replace(".", "") === extension))
      .map(({ code }) => code);
    if (fitting.length > 0 && !fitting.includes(language.value)) language.value = fitting[0];
  }

  async function startRun() {
    const missing = [problem, language, source].find((field) => field.value === "");
    if (missing) {
      missing.focus();
      return fill(state, "Give a problem, a language and a source.");
    }
    const body = { samples_of: problem.value, language: language.value, source: source.value };
    outcome.replaceChildren();
    fill(state);
    const { id } = await ask("v1/runs", { method: "POST", body, timeoutMs: LONG_TIMEOUT_MS });
    follow(id, "queued");
  }

  async function stopRun() {
    await ask(`v1/runs/${runId}`, { method: "DELETE" });
    follow(null, "Stopped.");
  }

  /** Null for what is gone, which is no outage. */
  const askIfThere = (path) =>
    ask(path).catch((error) => (error.status === 404 ? null : Promise.reject(error)));

  async function refreshRun(id) {
    const run = await askIfThere(`v1/runs/${id}?wait=1`);
    if (id !== runId) return;
    if (!run) return follow(null, "The run has been deleted.");
    const isDone = run.status === "done";
    follow(isDone ? null : id, stateOf(run), " ", make("span.soft", {}, durationOf(run)));
    if (!isDone) return;
    // The secret tests were never meant to run, so they are not counted as missed.
    outcome.replaceChildren(detailsOf({ ...run.result, id: run.problem, tests_left_out: 0 }));
  }

  async function refreshProblem(id) {
    const whole = await askIfThere(`v1/problems/${encodeURIComponent(id)}?wait=1`);
    if (id !== problem.value) return;
    const text = JSON.stringify(whole);
    if (text !== described?.text)
      fill(about, whole ? problemSummary(whole) : warningCard("There is no such problem."));
    described = { text, hash: whole?.hash, isFinal: !whole?.preparing };
  }

  async function refresh() {
    if (problem.value && !described?.isFinal) await refreshProblem(problem.value);
    if (runId) await refreshRun(runId);
  }

  addEventListener("catalogue", () => {
    offerChoices();
    const listed = catalogue.problems.find(({ id }) => id === problem.value);
    if (described && described.hash !== listed?.hash) described.isFinal = false;
  });
  offerChoices();
  follow(null);
  const field = (label, control) => make("label", {}, make("span.soft", {}, label), control);
  const form = make(
    "div",
    {},
    make("div.controls", {}, [
      field("Problem", problem),
      field("Language", language),
      field("Read a file", file),
    ]),
    field("Source", source),
    make("div.actions", {}, start, stop, state),
    outcome,
  );
  const view = { element: make("section.try", {}, form, about), refresh };
  return view;
}
