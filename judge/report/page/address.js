// What is on show lives in the address, after its `#`, so that Back, reload and links work.

const address = (() => {
  let state = new URLSearchParams(location.hash.slice(1));
  let lastTyped = null;
  const watchers = [];

  function adopt(next) {
    const old = state;
    state = next;
    const differs = (name) =>
      JSON.stringify(old.getAll(name)) !== JSON.stringify(next.getAll(name));
    for (const { names, react } of watchers) if (names.some(differs)) react();
  }

  /** Each value is a text, a list of them, or null. Typing makes one step of history, not many. */
  function change(values, { typed = null } = {}) {
    const next = new URLSearchParams(state);
    for (const [name, value] of Object.entries(values)) {
      next.delete(name);
      for (const one of [value].flat()) if (one) next.append(name, one);
    }
    if (String(next) === String(state)) return;
    history[typed && typed === lastTyped ? "replaceState" : "pushState"](null, "", `#${next}`);
    lastTyped = typed;
    adopt(next);
  }

  addEventListener("hashchange", () => {
    lastTyped = null;
    adopt(new URLSearchParams(location.hash.slice(1)));
  });

  return {
    get: (name) => state.get(name) ?? "",
    all: (name) => state.getAll(name),
    change,
    /** The list of that name, with the value added or taken out. */
    toggled(name, value, isIn = !state.getAll(name).includes(value)) {
      const others = state.getAll(name).filter((one) => one !== value);
      return isIn ? [...others, value] : others;
    },
    watch: (names, react) => watchers.push({ names, react }),
  };
})();
