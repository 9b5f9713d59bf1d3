// The running jobs, and then the head of the queue in the order of grading.

const JOB_KINDS = { run: "Run", samples: "Samples", judge0: "Judge0", description: "Preparation" };

async function cancelGrading(id) {
  const { verdict } = await ask(`${submissionPath(id)}/cancel`, { method: "POST" });
  return `Cancelled the grading of ${shortId(id)}. Its verdict is ${verdict}.`;
}

async function deleteRun(id) {
  const consequence = "Whoever sent it will get no result.";
  if (!(await confirmed(`Delete the run ${shortId(id)}?`, consequence, "Delete"))) return;
  await ask(`v1/runs/${id}`, { method: "DELETE" });
  return `Deleted the run ${shortId(id)}.`;
}

async function cancelRejudgings() {
  const consequence = "Those that are not finished keep their old verdicts.";
  if (!(await confirmed("Cancel every rejudging?", consequence, "Cancel them"))) return;
  const { count } = await ask("v1/rejudge", { method: "DELETE", timeoutMs: LONG_TIMEOUT_MS });
  return `Cancelled ${counted(count, "rejudging")}.`;
}

function queueRow(job) {
  const { id, kind } = job;
  const isSubmission = kind === "submission";
  const name = isSubmission ? linkTo({ submission: id }, shortId(id)) : (JOB_KINDS[kind] ?? kind);
  const shared = jobCells(job, name);
  const attempts = make("span.soft", {});
  const stop = isSubmission
    ? actionButton("Cancel", () => cancelGrading(id))
    : ["run", "samples"].includes(kind) && actionButton("Delete", () => deleteRun(id));
  return {
    element: make("div.entry.line", {}, shared.cells, make("span.last", {}, attempts, stop)),
    update(now) {
      shared.update(now);
      fill(attempts, now.attempts > 1 && `try ${now.attempts} `);
      if (stop) enable(stop, true);
    },
    end(why) {
      shared.end(why);
      if (stop) enable(stop, false);
    },
  };
}

function queueView() {
  const list = steadyList("queue", ["Job", ...JOB_HEADINGS, ""], queueRow);
  const rejudging = make("span.soft", {});
  const cancelAll = actionButton("Cancel all rejudgings", cancelRejudgings);
  let unfinished = 0;

  async function refresh() {
    const { jobs } = await ask(`v1/jobs?limit=${ROWS_ON_A_PAGE}`);
    const isCut = jobs.length === ROWS_ON_A_PAGE;
    for (const row of list.show(jobs)) row.end(isCut ? "over, or further back" : "over");
    if (jobs.length === 0) list.say("Nothing is waiting.");
    else if (isCut && unfinished > jobs.length)
      list.say(`The first ${jobs.length} of ${counted(unfinished, "job")}`);
    else list.say(`${counted(jobs.length, "job")}, in the order of grading`);
  }

  function show({ submissions, other_jobs: others, rejudging: count }) {
    unfinished = submissions.queued + submissions.running + others.queued + others.running;
    setText(rejudging, `${count.toLocaleString("en")} to rejudge`);
    enable(cancelAll, count > 0);
  }

  const element = make("section", {}, make("div.actions", {}, cancelAll, rejudging), list.parts);
  return { element, refresh, show };
}
