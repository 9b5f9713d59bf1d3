// A test's files, a dialogue and a source, as panes of numbered lines.

function figure(caption, content, kind = "figure") {
  return make(kind, {}, make("figcaption", {}, caption), content);
}

const linesOf = (text) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

/** Scrolls its `mark`, or else its marked line, into view, as soon as it has a size. */
function textBlock(...content) {
  const block = make("pre", { tabindex: 0 }, content);
  const target = block.querySelector("mark") ?? block.querySelector(".differs");
  if (!target) return block;
  const observer = new ResizeObserver(() => {
    if (block.clientWidth === 0) return;
    const { offsetLeft, offsetTop, offsetWidth } = target;
    const isOffside = target.matches("mark") && offsetLeft + offsetWidth > block.clientWidth - 16;
    if (isOffside) block.scrollLeft = offsetLeft - block.clientWidth / 2;
    block.scrollTop = offsetTop - block.clientHeight / 2;
  });
  observer.observe(block);
  for (const use of ["wheel", "pointerdown", "keydown"])
    block.addEventListener(use, () => observer.disconnect(), { passive: true });
  return block;
}

/** `mark` counts characters from the start of the text. One of no length stands at its end. */
function numberedBlock(text, first, { mark, markedLine } = {}) {
  const row = (index, isMarked, ...content) =>
    make(isMarked ? "span.differs" : "span", { "data-line": first + index }, content);
  let start = mark?.start ?? -1;
  const rows = linesOf(text).map((line, index) => {
    const characters = start >= 0 ? [...line] : [];
    const column = start;
    start -= characters.length + 1;
    if (column < 0 || column > characters.length || mark.length === 0)
      return row(index, first + index === markedLine, `${line}\n`);
    const [before, token, after] = [
      [0, column],
      [column, column + mark.length],
      [column + mark.length],
    ].map((range) => characters.slice(...range).join(""));
    const marked = make(token ? "mark" : "mark.line-end", { title: "The first difference" }, token);
    return row(index, true, before, marked, `${after}\n`);
  });
  if (mark?.length === 0)
    rows.push(make("mark.end", {}, rows.length > 0 ? "(ends here)" : "(nothing)"));
  return textBlock(rows.length === 0 && make("span.soft", {}, "(nothing)"), rows);
}

/** For results with no marks: the line that the checker names, or the first whose words differ. */
function faultyLine(message, excerpts) {
  const [answer, output] = ["answer", "output"].map(
    (part) =>
      new Map(
        linesOf(excerpts[part]).map((line, index) => [excerpts[`${part}_line`] + index, line]),
      ),
  );
  const named = Number(/^line (\d+)/.exec(message)?.[1]);
  if (answer.has(named) || output.has(named)) return named;
  const words = (line) => line?.trim().split(/\s+/).join(" ");
  const start = Math.max(excerpts.answer_line, excerpts.output_line);
  const numbers = [...answer.keys(), ...output.keys()]
    .filter((number) => number >= start)
    .sort((a, b) => a - b);
  return numbers.find((number) => words(answer.get(number)) !== words(output.get(number)));
}

function dialogueBlock(turns) {
  const rows = turns.map(({ from, text, skipped }) => [
    skipped > 0 && make("span.soft.gap", {}, `… ${counted(skipped, "more turn")} …`),
    make(
      from === "submission" ? "span.turn.own" : "span.turn",
      {},
      make("span.speaker", {}, from),
      make("span", {}, text, !text.endsWith("\n") && make("span.soft", {}, " (no line end)")),
    ),
  ]);
  return textBlock(
    turns.length === 0 && make("span.soft", {}, "(neither side wrote anything)"),
    rows,
  );
}

function excerptPanes(test) {
  const { excerpts, verdict } = test;
  const isCompared = !excerpts.dialogue && (verdict === "WA" || verdict === "AC");
  const markedLine =
    verdict === "WA" && !excerpts.output_mark && faultyLine(test.message, excerpts);
  const pane = (caption, part) => {
    const bytes = excerpts[`${part}_bytes`];
    const marks = part === "input" ? {} : { mark: excerpts[`${part}_mark`], markedLine };
    return figure(
      bytes ? `${caption} (part of ${sizeText(bytes)})` : caption,
      numberedBlock(excerpts[part], excerpts[`${part}_line`] ?? 1, marks),
    );
  };
  return [
    excerpts.input != null &&
      pane(excerpts.pass ? `Input of pass ${excerpts.pass}` : "Input", "input"),
    excerpts.dialogue && figure("Dialogue", dialogueBlock(excerpts.dialogue)),
    !excerpts.dialogue && (isCompared || excerpts.answer) && pane("Expected", "answer"),
    (isCompared || excerpts.output) && pane("Actual", "output"),
    excerpts.stderr && figure("Standard error", textBlock(excerpts.stderr), "figure.wide"),
  ];
}

/** `files` are pairs of a name and a text. The line of the crash is marked, if there was one. */
function sourcePanes(files, crash) {
  return files.map(([name, text]) =>
    figure(
      name,
      numberedBlock(text, 1, { markedLine: crash?.file === name && crash.line }),
      "figure.source",
    ),
  );
}
