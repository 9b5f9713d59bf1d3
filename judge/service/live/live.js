// The live page: signing in, and the views, of which the address chooses one.
//
// A view has an `element`, and may have `show(state)` for each status of the server, `enter()` for
// when it is chosen, and `refresh()`, which its `poller` calls while it is on show. Only one list
// is on show at a time, so that its growth has nothing to push.

const TABS = { submissions: "Submissions", queue: "Queue", workers: "Workers", try: "Try it" };

function currentView() {
  if (address.get("submission")) return "submission";
  return Object.hasOwn(TABS, address.get("view")) ? address.get("view") : "submissions";
}

function signInForm(onToken) {
  const box = make("input", {
    type: "password",
    "aria-label": "Token",
    placeholder: "The server's token",
    autocomplete: "off",
  });
  const reason = make("p", { role: "alert" });
  function onsubmit(event) {
    event.preventDefault();
    sessionStorage.setItem(session.key, box.value.trim());
    box.value = "";
    setText(reason, "");
    onToken();
  }
  const controls = make("div.controls", {}, box, make("button.action", {}, "Sign in"));
  const element = make("form", { hidden: "", onsubmit }, reason, controls);
  function open(why) {
    setText(reason, why);
    element.hidden = false;
    box.focus();
  }
  return { element, open };
}

function signOut() {
  sessionStorage.removeItem(session.key);
  location.reload();
}

function startLivePage() {
  const views = {
    submissions: searchView(),
    queue: queueView(),
    workers: workersView(),
    try: tryView(),
    submission: submissionView(),
  };
  const health = healthBar();
  const tiles = countTiles();
  const tabs = new Map(Object.entries(TABS).map(([view, text]) => [view, linkTo({ view }, text)]));
  const leave = make("button.link", { onclick: signOut }, "Sign out");
  const board = make(
    "div.board",
    { hidden: "" },
    make("div.top", {}, make("nav", {}, [...tabs.values()], leave), tiles.element),
    Object.values(views).map((view) => view.element),
  );
  const signIn = signInForm(() => {
    session.isRefused = false;
    statusPoller.soon();
  });
  let state = null;
  let shown = null;

  // It goes on in a hidden tab, whose title then warns of trouble.
  const statusPoller = poller(async () => {
    state = await ask("v1/status");
    serverClock.set(state.now);
    tiles.show(state);
    for (const view of Object.values(views)) view.show?.(state);
    if (!board.hidden || session.isRefused) return;
    board.hidden = false;
    signIn.element.hidden = true;
    leave.hidden = !sessionStorage.getItem(session.key);
    refreshAll();
  });
  for (const view of Object.values(views)) {
    const isWanted = () => view === shown && !board.hidden && !document.hidden;
    if (view.refresh) view.poller = poller(view.refresh, isWanted);
  }

  function refreshShown() {
    statusPoller.soon();
    shown.poller?.soon();
  }

  function refreshAll() {
    refreshShown();
    if (!board.hidden) cataloguePoller.soon();
  }

  function showHealth() {
    const lacksProblems = shown === views.try && catalogue.problems.length === 0;
    const pollers = [statusPoller, shown.poller, lacksProblems ? cataloguePoller : null];
    const trouble = pollers.map((one) => one?.trouble()).find(Boolean);
    health.show(board.hidden ? null : state, session.isRefused ? "" : trouble);
  }

  function showView() {
    const name = currentView();
    if (shown) shown.scrolledTo = scrollY;
    shown = views[name];
    for (const view of Object.values(views)) view.element.hidden = view !== shown;
    for (const [view, tab] of tabs) tab.setAttribute("aria-current", view === name && "page");
    shown.enter?.();
    scrollTo(0, name === "submission" ? 0 : (shown.scrolledTo ?? 0));
    shown.poller?.soon();
  }

  session.onRefusal = (why) => {
    session.isRefused = true;
    board.hidden = true;
    signIn.open(why);
  };
  history.scrollRestoration = "manual";
  address.watch(["view", "submission"], showView);
  address.watch(["view", "submission", "status"], () => state && tiles.show(state));
  addEventListener("acted", refreshShown);
  addEventListener("polled", showHealth);
  document.addEventListener("visibilitychange", refreshAll);
  // A request that hangs sends no event.
  setInterval(showHealth, 1000);

  document.querySelector("main").append(health.element, signIn.element, board, notice.element);
  showView();
  showHealth();
  statusPoller.soon();
}

startLivePage();
