// One submission: its result, source and earlier results, and what an operator can do to it.

/** A browser takes seconds to number very many lines, so a long text is drawn plainly. */
function textPane(name, text) {
  const isLong = text.length > 200000 || linesOf(text).length > 5000;
  return figure(name, isLong ? textBlock(text) : numberedBlock(text, 1), "figure.source");
}

function postedFiles({ source, filename, files = {} }) {
  const all = [...(source == null ? [] : [[filename ?? "", source]]), ...Object.entries(files)];
  return [make("h3", {}, "Source"), all.map(([name, text]) => textPane(name, text))];
}

function earlierResult(id, result) {
  const ontoggle = ({ target }) => {
    if (target.childElementCount === 1) target.append(detailsOf({ ...result, id }));
  };
  const title = make("span", {}, badge(result), " ", timeTag(result.graded_at));
  return make("details", { ontoggle }, make("summary", {}, title));
}

function submissionActions(id) {
  const rejudge = actionButton("Rejudge", async () => {
    const path = `v1/rejudge?${new URLSearchParams({ id })}`;
    const { count, warnings } = await ask(path, { method: "POST" });
    if (count === 0) throw requestError(warnings?.[0] ?? "The submission has been deleted.", 404);
    return `${shortId(id)} will be graded again.`;
  });
  const cancel = actionButton("Cancel", () => cancelGrading(id));
  const remove = actionButton("Delete", async () => {
    const consequence = "Its source and all its results will be gone for good.";
    if (!(await confirmed(`Delete ${shortId(id)}?`, consequence, "Delete"))) return;
    await ask(submissionPath(id), { method: "DELETE" });
    return `Deleted ${shortId(id)}.`;
  });
  function update(summary) {
    enable(rejudge, summary?.status === "done");
    enable(cancel, summary !== null && summary.status !== "done");
    enable(remove, summary !== null);
  }
  update(null);
  return { buttons: [rejudge, cancel, remove], update };
}

/** `update` takes the summary, or null once it is deleted. It fetches only what has changed. */
function submissionPanel(id) {
  const actions = submissionActions(id);
  const [times, callback] = [make("p.soft.times", {}), make("p.soft", {})];
  const [result, source, earlier] = ["div.result", "div", "div"].map((tag) => make(tag, {}));
  const body = make("div", {}, result, source, earlier, callback);
  const isRead = watchUse(body);
  // In a list, a new result also pushes the rows below.
  const isInUse = () =>
    isRead() || body.closest(".entry")?.matches(":has(~ :is(:hover, :focus-within, [open]))");
  const showNew = make("button.action.catch-up", { hidden: "", onclick: draw }, "Show new result");
  const versionOf = (one) => `${one.graded_at} ${one.verdict}`;
  let whole = null;
  let drawnVersion = null;

  function draw() {
    drawnVersion = versionOf(whole);
    showNew.hidden = true;
    result.replaceChildren(
      whole.result ? detailsOf({ ...whole.result, id }) : make("p.soft", {}, "No result yet."),
    );
    const older = whole.history.map((one) => earlierResult(id, one)).reverse();
    earlier.replaceChildren(
      ...(older.length > 0 ? [make("h3", {}, "Earlier results"), ...older] : []),
    );
  }

  async function load(summary) {
    const isOwed = whole?.callback?.status === "pending";
    if (!whole || isOwed || versionOf(whole) !== versionOf(summary))
      whole = await ask(submissionPath(id));
    if (!source.hasChildNodes())
      fill(source, postedFiles(await ask(`${submissionPath(id)}/source`)));
    const { url, status, error } = whole.callback ?? {};
    fill(callback, url && `Callback to ${url}: ${status}${error ? ` (${error})` : ""}`);
    if (drawnVersion === versionOf(whole)) return;
    if (drawnVersion !== null && isInUse()) showNew.hidden = false;
    else draw();
  }

  async function update(summary) {
    actions.update(summary);
    if (!summary) return;
    const moments = [
      ["Sent", summary.created_at],
      ["started", summary.started_at],
      ["graded", summary.graded_at],
    ].filter(([, time]) => time);
    fill(times, moments.map(([event, time]) => `${event} ${clockText(time)}`).join(" · "));
    try {
      await load(summary);
    } catch (error) {
      // The next summary will show that it has been deleted.
      if (error.status !== 404) throw error;
    }
  }

  const buttons = make("div.actions", {}, actions.buttons, showNew);
  return { element: make("div.panel", {}, buttons, times, body), update };
}

/** What a link to a submission shows. */
function submissionView() {
  const element = make("section", {});
  let shown = null;

  function enter() {
    const id = address.get("submission");
    if (id === shown?.id) return;
    const [facts, state] = [make("p", {}), make("p.state", {}, "Loading…")];
    shown = { id, facts, state, panel: submissionPanel(id) };
    const heading = make("h2", {}, `Submission ${id}`);
    element.replaceChildren(heading, facts, state, shown.panel.element);
  }

  async function refresh() {
    const { id, facts, state, panel } = shown;
    const one = await askForSummary(id);
    if (one) {
      fill(facts, [one.author, one.problem, one.language].filter(Boolean).join(" · "));
      fill(state, stateOf(one), " ", make("span.soft", {}, durationOf(one)));
    } else {
      fill(state, "There is no such submission. It may have been deleted.");
    }
    await panel.update(one);
  }
  return { element, enter, refresh };
}
