// Small parts of the live page: cells that change in place, times, links, questions and actions.

const STICKY_BARS_PX = 96;

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function holdsSelection(element) {
  const { isCollapsed, anchorNode, focusNode } = getSelection();
  return !isCollapsed && (element.contains(anchorNode) || element.contains(focusNode));
}

/** Replaces the content only if it differs, and not while a selection starts or ends in it. */
function fill(element, ...content) {
  const fresh = make("div", {}, ...content);
  if (fresh.innerHTML !== element.innerHTML && !holdsSelection(element))
    element.replaceChildren(...fresh.childNodes);
}

/** Gives a function that tells whether a change to the element would disturb its reader. */
function watchUse(element) {
  // After a tap, `:hover` would stay on.
  let isPointedAt = false;
  for (const name of ["pointerenter", "pointerleave"])
    element.addEventListener(name, () => {
      isPointedAt = name === "pointerenter";
    });
  return () =>
    isPointedAt ||
    holdsSelection(element) ||
    element.querySelector(":focus-visible, details[open]") !== null ||
    document.querySelector("dialog[open]") !== null ||
    (scrollY > 0 && element.getBoundingClientRect().top < STICKY_BARS_PX);
}

function durationText(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds} s`;
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** In the reader's time zone, and with the date unless that is today. */
function clockText(time) {
  const date = new Date(time);
  const clock = date.toLocaleTimeString("en-GB");
  if (date.toDateString() === new Date(serverClock.now()).toDateString()) return clock;
  return `${date.toLocaleDateString("en-GB", { day: "numeric", month: "short" })} ${clock}`;
}

const timeTag = (time) => make("time", { datetime: time, title: time }, clockText(time));

/** How long it has waited or run, or how long its grading took. */
function durationOf(job) {
  const since = (time) => durationText(serverClock.now() - Date.parse(time));
  // The server does not say when a rejudging was asked for.
  if (job.status === "queued") return job.rejudging ? "" : `waits ${since(job.created_at)}`;
  if (!job.started_at) return "";
  if (job.status === "running") return `runs ${since(job.started_at)}`;
  const ms = Date.parse(job.graded_at) - Date.parse(job.started_at);
  return ms >= 0 ? `took ${ms < 60000 ? timeText(ms) : durationText(ms)}` : "";
}

/** The verdict, and the progress of any grading. During a rejudging there are both. */
function stateOf({ status, progress, rejudging, ...job }) {
  const verdict = job.verdict && [badge(job), " "];
  if (status === "done") return verdict;
  if (status === "queued")
    return [verdict, make("span.soft", {}, rejudging ? "queued again" : "queued")];
  if (!progress?.total) return [verdict, "preparing"];
  const { done, total } = progress;
  const bar = make("progress", { value: done, max: total, "aria-label": "Tests done" });
  return [verdict, bar, ` ${done}/${total}`];
}

/** A plain click keeps the rest of the address, so the filters are still there afterwards. */
function linkTo(values, ...content) {
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    address.change({ view: null, submission: null, ...values });
  }
  return make("a.link", { href: `#${new URLSearchParams(values)}`, onclick }, content);
}

const shortId = (id) => id.slice(0, 8);

/** `choices` are pairs of a value and a label. The chosen value is always among them. */
function offer(select, choices, chosen = select.value) {
  const all = choices.some(([value]) => value === chosen)
    ? choices
    : [...choices, [chosen, chosen]];
  fill(
    select,
    all.map(([value, label]) => make("option", { value }, label)),
  );
  if (select.value !== chosen) select.value = chosen;
}

/** Whether the reader agrees. The safe answer has the focus. */
function confirmed(question, consequence, label) {
  return new Promise((resolve) => {
    const answer = (value) => () => dialog.close(value);
    const dialog = make(
      "dialog.card",
      {
        "aria-label": question,
        onclose: () => {
          dialog.remove();
          resolve(dialog.returnValue === "yes");
        },
      },
      make("h2", {}, question),
      make("p", {}, consequence),
      make(
        "div.actions",
        {},
        make("button.action", { onclick: answer("no") }, "Go back"),
        make("button.action.danger", { onclick: answer("yes") }, label),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** Says how an action went. It floats, so that it pushes nothing. */
const notice = (() => {
  const element = make("div.notice", { role: "status" });
  let timer = null;
  function show(text, tone) {
    element.replaceChildren(make(`p.card.finding.${tone}`, {}, text));
    clearTimeout(timer);
    timer = setTimeout(() => element.replaceChildren(), tone === "bad" ? 20000 : 6000);
  }
  return { element, show };
})();

/** Unlike `disabled`, this leaves the focus on the button. */
const enable = (button, isOn) => button.setAttribute("aria-disabled", !isOn);
const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

/** `act` gives a sentence on what it did, or nothing. The window then gets an `acted` event. */
function actionButton(label, act) {
  const button = make("button.action", { type: "button", onclick }, label);
  async function onclick() {
    if (!isEnabled(button) || button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", true);
    try {
      const outcome = await act();
      if (outcome) notice.show(outcome, "good");
    } catch (error) {
      const doubt = error.status ? "" : " The request may still take effect.";
      notice.show(`${label}: ${error.message}${doubt}`, "bad");
    }
    button.removeAttribute("aria-busy");
    dispatchEvent(new Event("acted"));
  }
  return button;
}
