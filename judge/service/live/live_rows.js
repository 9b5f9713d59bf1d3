// A list that keeps still. Its rows always change in place, but none comes, goes or moves while
// the list is in use. A button then says what is being held back.

const ROWS_ON_A_PAGE = 50;

/** `draw` makes a row from an item with an `id`. A row has an `element` and an `update(item)`. */
function steadyList(kind, headings, draw) {
  const rows = new Map();
  let latest = [];
  const body = make("div.rows", {});
  const isInUse = watchUse(body);
  const caption = make("span.soft.caption", {});
  const catchUp = make("button.action.catch-up", {
    hidden: "",
    onclick: () => {
      arrange();
      scrollTo(0, 0);
      card.focus({ preventScroll: true });
    },
  });
  const heading = make(
    "div.line.titles",
    { "aria-hidden": true },
    headings.map((text) => make("span", {}, text)),
  );
  const card = make(`div.card.${kind}`, { tabindex: -1 }, heading, body);

  function arrange() {
    const wanted = new Set(latest.map((item) => item.id));
    for (const [id, row] of rows) {
      if (wanted.has(id)) continue;
      row.element.remove();
      rows.delete(id);
    }
    let next = body.firstChild;
    for (const item of latest) {
      if (!rows.has(item.id)) {
        rows.set(item.id, draw(item));
        rows.get(item.id).element.dataset.key = item.id;
        rows.get(item.id).update(item);
      }
      const { element } = rows.get(item.id);
      // Moving a row would take its focus away.
      if (element === next) next = next.nextSibling;
      else body.insertBefore(element, next);
    }
    catchUp.hidden = true;
  }

  /** Gives the rows that are still on show, though they are not among the items. */
  function show(items, { isForced = false } = {}) {
    latest = items;
    for (const item of items) rows.get(item.id)?.update(item);
    if (isForced || rows.size === 0 || !isInUse()) arrange();
    const ids = items.map((item) => item.id);
    const fresh = ids.filter((id) => !rows.has(id)).length;
    const count = fresh === ROWS_ON_A_PAGE ? `${fresh} or more` : fresh;
    catchUp.hidden = String(ids) === String([...body.children].map((row) => row.dataset.key));
    setText(catchUp, fresh > 0 ? `Show ${count} new` : "Update the list");
    return [...rows].filter(([id]) => !ids.includes(id)).map(([, row]) => row);
  }

  return {
    parts: [make("div.list-bar", {}, caption, catchUp), card],
    show,
    rows,
    say: (text) => setText(caption, text),
  };
}

/** The cells that the queue and the submissions have in common. `name` is for the first. */
function jobCells(job, name) {
  const text = (value) => make("span", { title: value ?? "" }, value);
  const state = make("span.state", {});
  const sent = make("span.soft", {});
  const duration = make("span.soft", {});
  const cells = [
    make("span.name", { title: job.id }, name),
    ...[job.author, job.problem, job.language].map(text),
    state,
    sent,
    duration,
  ];
  function update(now) {
    fill(state, stateOf(now));
    fill(sent, timeTag(now.created_at));
    fill(duration, durationOf(now));
  }
  function end(why) {
    fill(state, make("span.soft", {}, why));
    fill(duration);
  }
  return { cells, update, end };
}

const JOB_HEADINGS = ["Author", "Problem", "Language", "State", "Sent", "Grading"];
