#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "model/json.hpp"
#include "model/result_reading.hpp"
#include "service/api/routes.hpp"
#include "service/queue/job_names.hpp"

namespace judge::service {
namespace {

// Thousands of tests, each with its excerpts.
constexpr std::uint64_t most_result_bytes = 128 * mib;
constexpr const char* remedy = "Run the same version of the judge on the server and its workers";

Reply queue(const Request& /*request*/, const std::string& /*part*/, const Backend& backend) {
    return json_reply(200, {{"name", backend.submission_store.instance_name()},
                            {"languages", backend.languages.codes()}});
}

Reply file(const Request& /*request*/, const std::string& hash, const Backend& backend) {
    std::optional<Bytes> contents = backend.repository.file(hash);
    if (auto source = contents ? std::nullopt : backend.submission_store.source(hash))
        contents = Bytes(std::move(*source));
    if (!contents)
        throw Denied(Denied::Reason::unknown,
                     "no source, and no file of a current problem, has this hash");
    return {200, *contents, "application/octet-stream"};
}

bool is_being_prepared(const Request& request, const std::string& name, const Backend& backend) {
    if (trim(request.body).empty()) return false;
    const auto problems = JsonValue::parse(request.body, "the body", remedy)["preparing"].items();
    const auto summary =
        problems.empty() ? std::nullopt : backend.submission_store.find(job_named(name).submission);
    return summary && std::ranges::count(problems, summary->problem, &JsonValue::text) > 0;
}

std::string problem_hash_for(const Job& job, const Backend& backend) try {
    return backend.repository.snapshot_of(job.details.problem, job.details.queued_at)->hash;
} catch (const std::exception& error) {
    backend.job_queue.fail(job.id, message_of(error));
    throw JudgeError(message_of(error));
}

Reply start(const Request& request, const std::string& name, const Backend& backend) {
    if (is_being_prepared(request, name, backend))
        return error_reply(423, "the worker is still preparing the job's problem");
    const std::optional<Job> job = backend.job_queue.start(job_named(name));
    if (!job) throw Denied(Denied::Reason::conflict, "the job needs no more grading");
    const std::string& tests = job->details.tests_hash;
    return json_reply(200, {{"problem", job->details.problem},
                            {tests.empty() ? "problem_hash" : "tests_hash",
                             tests.empty() ? problem_hash_for(*job, backend) : tests},
                            {"language", job->details.language},
                            {"source_hash", job->details.source_hash}});
}

Reply result(const Request& request, const std::string& name, const Backend& backend) {
    const JsonValue body = JsonValue::parse(request.body, "the body", remedy);
    const JsonValue hash = body["problem_hash"].required();
    if (!is_sha256(hash.text())) hash.fail("is not a hash");
    // On the disk, since the worker will now tell NATS to forget the job.
    backend.job_queue.finish(job_named(name), read_verdict(body), hash.text(),
                             Durability::on_the_disk);
    return json_reply(200, Json::object());
}

Reply failure(const Request& request, const std::string& name, const Backend& backend) {
    const JsonValue body = JsonValue::parse(request.body, "the body", remedy);
    backend.job_queue.fail(job_named(name), for_jury_or(body["reason"].required().text(),
                                                        body["public_reason"].text()));
    return json_reply(200, Json::object());
}

}  // namespace

Routes worker_routes(const Backend& backend) {
    const auto route = [&backend](const char* method, const char* pattern, auto* handle,
                                  std::optional<std::uint64_t> most_body_bytes = {}) {
        return Route{method, pattern, Access::worker,
                     [&backend, handle](const Request& request, const std::string& part) {
                         return handle(request, part, backend);
                     },
                     most_body_bytes};
    };
    return {route("GET", "/v1/queue", queue), route("GET", "/v1/files/*", file),
            route("POST", "/v1/jobs/*/start", start, mib),
            route("POST", "/v1/jobs/*/result", result, most_result_bytes),
            route("POST", "/v1/jobs/*/failure", failure, mib)};
}

}  // namespace judge::service
