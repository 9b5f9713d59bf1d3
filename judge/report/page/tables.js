// Long lists and tables, drawn a page at a time and sorted by their headings.

const PAGE_SIZE = 100;

/** `show` replaces what is in `container`. A pinned item is drawn even if it is on a later page. */
function pager(container, draw, pageSize = PAGE_SIZE, isPinned = () => false) {
  let items = [];
  let count = 0;
  const drawn = new WeakMap();
  const more = make("button.action", { onclick: () => drawFirst(count + 5 * pageSize) });
  function drawFirst(wanted) {
    count = wanted;
    const shown = items.filter((item, index) => index < count || isPinned(item));
    for (const item of shown) if (!drawn.has(item)) drawn.set(item, draw(item));
    container.replaceChildren(...shown.map((item) => drawn.get(item)));
    more.hidden = shown.length >= items.length;
    more.textContent = `Show more (${items.length - shown.length} left)`;
  }
  function show(list) {
    items = list;
    drawFirst(pageSize);
  }
  return { more, show };
}

/** For texts, numbers, and lists of them, in which the first difference counts. */
function compareKeys(left, right) {
  if (Array.isArray(left))
    return left.reduce((order, part, index) => order || compareKeys(part, right[index]), 0);
  return typeof left === "string" ? collator.compare(left, right) : left - right;
}

/** Buttons that sort by columns of `{label, key}`. With a `name`, the order is in the address. */
function sorter(columns, onChange, name = null) {
  let own = "";
  const idOf = (column) => column.id ?? column.label;
  function order() {
    const [, direction, id] = /^(up|down):(.*)$/s.exec(name ? address.get(name) : own) ?? [];
    return { chosen: columns.find((column) => idOf(column) === id), isUp: direction === "up" };
  }
  function label() {
    const { chosen, isUp } = order();
    buttons.forEach((button, index) => {
      button.textContent =
        columns[index].label + (columns[index] !== chosen ? "" : isUp ? " ▲" : " ▼");
    });
  }
  function react() {
    label();
    onChange();
  }
  function choose(column) {
    const { chosen, isUp } = order();
    own = `${(column === chosen ? isUp : column.highFirst) ? "down" : "up"}:${idOf(column)}`;
    if (name) address.change({ [name]: own });
    else react();
  }
  const buttons = columns.map((column) =>
    make("button", { title: `Sort by ${column.label}`, onclick: () => choose(column) }),
  );
  label();
  if (name) address.watch([name], react);
  function sorted(items) {
    const { chosen, isUp } = order();
    if (!chosen) return items;
    return items
      .map((item) => [chosen.key(item), item])
      .sort(([left], [right]) => (isUp ? 1 : -1) * compareKeys(left, right))
      .map(([, item]) => item);
  }
  return { buttons, sorted };
}

/** A table of columns `{label, key, cell}`, whose first names the row. They may have a `foot`. */
function sortableTable(label, columns, pageSize = PAGE_SIZE, name = null) {
  let items = [];
  const body = make("tbody", {});
  const cell = (item) => (column, index) =>
    index === 0
      ? make("th", { scope: "row" }, column.cell(item))
      : make(column.wide ? "td.notes" : "td", {}, column.cell(item));
  const pages = pager(body, (item) => make("tr", {}, columns.map(cell(item))), pageSize);
  const order = sorter(columns, () => show(items), name);
  function show(list) {
    items = list;
    pages.show(order.sorted(items));
  }
  const headings = order.buttons.map((button) => make("th", { scope: "col" }, button));
  const feet = columns.map((column) => make("td", {}, column.foot));
  const table = make(
    "table",
    {},
    make("thead", {}, make("tr", {}, headings)),
    body,
    columns.some((column) => column.foot) && make("tfoot", {}, make("tr", {}, feet)),
  );
  const frame = make(
    "div.card.scroll",
    { role: "region", "aria-label": label, tabindex: 0 },
    table,
  );
  return { element: make("div", {}, frame, pages.more), show };
}
