// The service's page: the queue and the latest verdicts. It holds no data until it has asked.

const REFRESH_MS = 2000;
let latest = [];
let drawn = "";

const list = submissionList(async (row) => {
  try {
    const { result } = await ask(`v1/submissions/${row.id}`);
    return { ...row, ...result };
  } catch (error) {
    return { ...row, message: error.message };
  }
});
const filters = filterBar();
address.watch(FILTERS, () => list.show(filters.apply(latest)));
const status = make("p.soft", { role: "status" }, "Connecting…");
const queue = sortableTable(
  "Queue",
  ["id", "author", "problem", "language", "status", "created_at"].map((field) => ({
    label:
      { id: "Submission", created_at: "Sent" }[field] ?? field[0].toUpperCase() + field.slice(1),
    key: (row) => row[field],
    cell: (row) =>
      field === "created_at" ? new Date(row[field]).toLocaleTimeString() : row[field],
  })),
  20,
);
const tokenBox = make("input", {
  type: "password",
  "aria-label": "Token",
  placeholder: "The server's token",
  autocomplete: "off",
});
const signIn = make(
  "form.filters",
  {
    hidden: "",
    onsubmit: (event) => {
      event.preventDefault();
      sessionStorage.setItem("token", tokenBox.value.trim());
      refresh();
    },
  },
  tokenBox,
  make("button.action", {}, "Show the queue"),
);
const emptyQueue = make("p.soft", {}, "Nothing is waiting.");
const board = make(
  "div",
  { hidden: "" },
  make("h2", {}, "Queue"),
  emptyQueue,
  queue.element,
  make("h2", {}, "Latest verdicts"),
  filters.element,
  list.element,
);

async function ask(path, asText = false) {
  const token = sessionStorage.getItem("token");
  const reply = await fetch(path, {
    headers: token ? { Authorization: `Bearer ${token.replace(/[^ -~]/g, "?")}` } : {},
  });
  signIn.hidden = reply.status !== 401;
  if (reply.status === 401)
    throw new Error(token ? "That is not the token." : "This server needs its token.");
  if (!reply.ok) throw new Error(`The server answered with status ${reply.status}.`);
  return asText ? reply.text() : reply.json();
}

function showVerdicts(rows) {
  // Drawing again would close what is being read, or take the keyboard's place away.
  const isInUse =
    address.all("open").some((key) => list.rows.querySelector(`[data-key="${CSS.escape(key)}"]`)) ||
    board.querySelector(":is(.entry, .tile):focus-within");
  const text = JSON.stringify(rows);
  if (text === drawn || isInUse) return Boolean(isInUse);
  drawn = text;
  latest = rows.map((row) => ({ ...row, key: row.id, ran: !["CE", "JE"].includes(row.verdict) }));
  list.show(filters.apply(latest));
  return false;
}

async function refresh() {
  try {
    const metrics = await ask("metrics", true);
    const page = async (state) =>
      (await ask(`v1/submissions?status=${state}&limit=200`)).submissions;
    const [running, queued, done] = await Promise.all(["running", "queued", "done"].map(page));
    const count = (state) =>
      `${new RegExp(`status="${state}"\\} (\\d+)`).exec(metrics)[1]} ${state}`;
    queue.show([...running, ...queued.reverse()]);
    queue.element.hidden = running.length + queued.length === 0;
    emptyQueue.hidden = !queue.element.hidden;
    const isPaused = showVerdicts(done);
    status.textContent = [
      ...["queued", "running", "done"].map(count),
      metrics.includes("judge_queue_up 0") && "NATS is down",
      isPaused && "the list is paused while you read it",
    ]
      .filter(Boolean)
      .join(" · ");
    board.hidden = false;
  } catch (error) {
    status.textContent =
      error instanceof TypeError ? "The server cannot be reached." : error.message;
    board.hidden ||= !signIn.hidden;
  }
}

async function keepRefreshing() {
  if (!document.hidden && signIn.hidden) await refresh();
  setTimeout(keepRefreshing, REFRESH_MS);
}

document.querySelector("main").append(status, signIn, board);
keepRefreshing();
