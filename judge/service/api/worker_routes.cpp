#include <algorithm>
#include <nlohmann/json.hpp>

#include "service/api/routes.hpp"
#include "service/queue/job_names.hpp"
#include "service/queue/protocol.hpp"
#include "service/worker/task.hpp"

namespace judge::service {
namespace {

// Thousands of tests, each with its excerpts.
constexpr std::uint64_t most_result_bytes = 128 * mib;

JsonValue workers_message(const Call& call) {
    return JsonValue::parse(trim(call.request.body).empty() ? "{}" : call.request.body, "the body",
                            "Run the same version of the judge on the server and its workers");
}

Reply queue(const Call& call) {
    return json_reply(200, {{"name", call.backend.stores.submissions.instance_name()},
                            {"languages", call.backend.languages.codes()},
                            {"judge0", call.backend.options.judge0}});
}

Reply file(const Call& call) {
    std::optional<Bytes> contents = call.backend.repository.file(call.part);
    if (auto source = contents ? std::nullopt : call.backend.stores.submissions.source(call.part))
        contents = Bytes(std::move(*source));
    if (!contents)
        throw Denied(Denied::Reason::unknown,
                     "no source, and no file of a current problem, has this hash");
    return {200, *contents, "application/octet-stream"};
}

// Why this worker should leave the job for now, if it should.
std::optional<Reply> objection_to(const Summary& job, const std::string& details,
                                  const Call& call) {
    const JsonValue message = workers_message(call);
    if (message["protocol"].amount() < worker_protocol &&
        (job.kind != Kind::submission || !details.empty())) {
        const std::string reason = "this job needs a worker of the server's version. Upgrade it.";
        // So that it no longer counts among the next few, and others are published.
        const JobId id{job.id, job.generation};
        if (job.status == "queued" && call.backend.job_queue.start(id))
            call.backend.job_queue.put_off(id, for_anyone(reason));
        return error_reply(426, reason);
    }
    if (!needs_snapshot(job.kind, job.tests_hash)) return std::nullopt;
    if (call.backend.health.is_paused())
        return error_reply(423, "the server cannot copy problems just now");
    if (std::ranges::count(message["preparing"].items(), job.problem, &JsonValue::text) > 0)
        return error_reply(423, "the worker is still preparing the job's problem");
    return std::nullopt;
}

Reply start(const Call& call) {
    const Backend& backend = call.backend;
    const JobId id = job_named(call.part);
    const auto summary = backend.stores.submissions.find(id.submission);
    const std::string details =
        summary ? backend.stores.submissions.details_of(summary->number) : "";
    if (summary && !summary->is_done()) {
        if (const auto objection = objection_to(*summary, details, call)) return *objection;
    }
    const std::optional<Job> job = backend.job_queue.start(id);
    if (!job) throw Denied(Denied::Reason::conflict, "the job needs no more grading");
    const StartedJob& started = job->details;
    Json json{{"problem", started.problem},
              {"language", started.language},
              {"source_hash", started.source_hash},
              {"kind", kind_name(started.kind)}};
    if (!details.empty()) json["details"] = details;
    if (!started.tests_hash.empty()) json["tests_hash"] = started.tests_hash;
    try {
        if (needs_snapshot(started.kind, started.tests_hash))
            json["problem_hash"] =
                backend.repository.snapshot_of(started.problem, started.queued_at)->hash;
    } catch (const std::exception& error) {
        if (backend.health.is_to_blame(error, "")) {
            backend.job_queue.put_off(id, message_of(error));
            return error_reply(423, error.what());
        }
        backend.job_queue.fail(id, message_of(error));
        throw JudgeError(message_of(error));
    }
    return json_reply(200, json);
}

Reply result(const Call& call) {
    // On the disk, since the worker will now tell NATS to forget the job.
    call.backend.job_queue.finish(job_named(call.part), read_result_message(workers_message(call)),
                                  Durability::on_the_disk);
    return json_reply(200, Json::object());
}

Reply failure(const Call& call) {
    const JsonValue message = workers_message(call);
    const Message reason =
        for_jury_or(message["reason"].required().text(), message["public_reason"].text());
    JobQueue& job_queue = call.backend.job_queue;
    message["is_hosts_fault"].flag().value_or(false)
        ? job_queue.put_off(job_named(call.part), reason)
        : job_queue.fail(job_named(call.part), reason);
    return json_reply(200, Json::object());
}

Reply worker_report(const Call& call) {
    return json_reply(
        200, {{"unwanted", take_report(call.backend, read_worker_report(workers_message(call)))}});
}

}  // namespace

Routes worker_routes(const Backend& backend) {
    return bind_routes(backend, Access::worker,
                       {{"GET", "/v1/queue", queue},
                        {"GET", "/v1/files/*", file},
                        {"POST", "/v1/workers", worker_report, mib},
                        {"POST", "/v1/jobs/*/start", start, mib, Workload::problem},
                        {"POST", "/v1/jobs/*/result", result, most_result_bytes},
                        {"POST", "/v1/jobs/*/failure", failure, mib}});
}

}  // namespace judge::service
