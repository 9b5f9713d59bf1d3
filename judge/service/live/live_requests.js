// Requests to the server: the token, time-outs, and loops that never have two requests under way.

const REFRESH_MS = 2000;
const LATE_MS = 5000;
const TIMEOUT_MS = 10000;
const LONG_TIMEOUT_MS = 60000;

// The page is at the server's root, even if a proxy gives it a path with no slash at the end.
const serverRoot = location.origin + location.pathname.replace(/\/?$/, "/");
const session = { key: `token ${serverRoot}`, isRefused: false, onRefusal: () => {} };

/** Its `status` is null unless the server itself refused the request. */
const requestError = (message, status = null) => Object.assign(new Error(message), { status });

function parsedOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Gives the reply's JSON, or throws an error whose message is a sentence for the reader. */
async function ask(path, { method = "GET", body, timeoutMs = TIMEOUT_MS } = {}) {
  const token = sessionStorage.getItem(session.key);
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token.replace(/[^ -~]/g, "?")}`;
  if (body) headers["Content-Type"] = "application/json";
  const signal = AbortSignal.timeout(timeoutMs);
  let reply;
  let json;
  try {
    const options = { method, headers, signal, cache: "no-store" };
    reply = await fetch(serverRoot + path, { ...options, body: body && JSON.stringify(body) });
    json = parsedOrNull(await reply.text());
  } catch {
    throw requestError(
      signal.aborted ? "The server does not answer." : "The server cannot be reached.",
    );
  }
  // The refusal of an earlier token says nothing of the present one.
  if (reply.status === 401 && token === sessionStorage.getItem(session.key))
    session.onRefusal(token ? "That is not the token." : "This server needs its token.");
  if (reply.status === 204 || (reply.ok && json)) return json;
  if (typeof json?.error === "string") throw requestError(json.error, reply.status);
  throw requestError(`A proxy answered in the server's place, with status ${reply.status}.`);
}

const submissionPath = (id) => `v1/submissions/${encodeURIComponent(id)}`;

/** Null if there is no such submission. It spares the server from reading the results. */
async function askForSummary(id) {
  const { submissions } = await ask(`v1/submissions?${new URLSearchParams({ id })}`);
  return submissions[0] ?? null;
}

/** Runs `refresh` again and again while `isWanted`, and rests longer after a slow round. */
function poller(refresh, isWanted = () => true, restMs = REFRESH_MS) {
  let timer = null;
  let startedAt = null;
  let isOwed = false;
  let failure = "";

  async function run() {
    if (session.isRefused || !isWanted()) return;
    startedAt = performance.now();
    let rest = REFRESH_MS;
    try {
      await refresh();
      failure = "";
      rest = Math.max(restMs, Math.min(4 * (performance.now() - startedAt), LATE_MS));
    } catch (error) {
      failure = error.status === 401 ? "" : error.message;
    }
    startedAt = null;
    soon(isOwed ? 0 : rest);
    dispatchEvent(new Event("polled"));
  }

  /** Starts the loop, or brings its next round forward. */
  function soon(delayMs = 0) {
    clearTimeout(timer);
    isOwed = startedAt !== null;
    if (!isOwed) timer = setTimeout(run, delayMs);
  }

  /** Why what it shows may be out of date. Empty if all is well. */
  function trouble() {
    const isLate = startedAt !== null && performance.now() - startedAt > LATE_MS;
    return failure || (isLate ? "The server does not answer." : "");
  }

  return { soon, trouble };
}

/** Waiting times go by the server's clock, since the reader's may be wrong. */
const serverClock = {
  offsetMs: Date.now() - performance.now(),
  set(time) {
    this.offsetMs = Date.parse(time) - performance.now();
  },
  now() {
    return this.offsetMs + performance.now();
  },
};

/** The problems and languages. The window gets a `catalogue` event when they have been read. */
const catalogue = { problems: [], languages: [] };
const cataloguePoller = poller(
  async () => {
    const { languages } = await ask("v1/languages");
    const { problems } = await ask("v1/problems", { timeoutMs: LONG_TIMEOUT_MS });
    Object.assign(catalogue, { problems, languages });
    dispatchEvent(new Event("catalogue"));
  },
  () => !document.hidden,
  60000,
);
