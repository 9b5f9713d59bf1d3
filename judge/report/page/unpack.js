// The report's data, as html_packer.cpp packed it. A part is parsed only when it is asked for.

const data = JSON.parse(document.getElementById("data").textContent);

const parsedTexts = new Map();
function parsed(place) {
  if (!parsedTexts.has(place)) parsedTexts.set(place, JSON.parse(data.shared[place]));
  return parsedTexts.get(place);
}

function unpackDetails(place) {
  const { image, excerpts, ...rest } = parsed(place);
  const texts = excerpts && {
    input: data.shared[excerpts.input],
    answer: data.shared[excerpts.answer],
  };
  return { ...rest, image: data.shared[image], excerpts: excerpts && { ...excerpts, ...texts } };
}

/** `details` is null if they were left out, and absent if there are none. */
function unpackTest([name, brief, time, memory, details]) {
  return {
    name: data.shared[name],
    ...parsed(brief),
    time_ms: time,
    memory_kib: memory,
    details: details == null ? details : () => unpackDetails(details),
  };
}

class PackedVerdict {
  #places;

  constructor({ tests, groups, limits, warnings, code, ...head }) {
    Object.assign(this, head);
    this.#places = { tests, groups, limits, warnings, code };
  }

  #part(name) {
    const place = this.#places[name];
    return place == null ? place : parsed(place);
  }

  get tests() {
    return this.#part("tests")?.map(unpackTest);
  }
  get groups() {
    return this.#part("groups");
  }
  get limits() {
    return this.#part("limits");
  }
  get warnings() {
    return this.#part("warnings");
  }
  /** Null if it was left out. */
  get code() {
    const code = this.#part("code");
    return code && { ...code, files: code.files.map(([name, text]) => [name, data.shared[text]]) };
  }
}

const graded = data.submissions.map((head) => new PackedVerdict(head));
for (const problem of data.problems)
  problem.solvers = problem.solvers.map((head) => new PackedVerdict(head));
const everything = [...graded, ...data.problems.flatMap((problem) => problem.solvers)];

const byKey = new Map();
const keyUses = new Map();
for (const one of everything) {
  const name = one.as_expected == null ? one.id : `${one.problem}/${one.id}`;
  keyUses.set(name, (keyUses.get(name) ?? 0) + 1);
  one.key = keyUses.get(name) === 1 && name ? name : `${name}#${keyUses.get(name)}`;
  byKey.set(one.key, one);
}
