#include <algorithm>
#include <nlohmann/json.hpp>

#include "service/api/posted_details.hpp"
#include "service/api/requests.hpp"
#include "service/storage/settings.hpp"

namespace judge::service {
namespace {

const std::vector<Kind> run_kinds{Kind::run, Kind::samples};

void require_samples(const std::string& id, ProblemRepository& repository) {
    const auto snapshot = repository.snapshot_of(id, now_ms());
    std::vector<Test> tests;
    try {
        tests = problem_in(*snapshot).tests;
    } catch (const InputError&) {
        return;  // The run will end as a judge error, which says only what contestants may know.
    }
    if (std::ranges::none_of(tests, &Test::sample))
        throw InputError("samples_of", id + " has no samples that a program can be run on",
                         "Submit the program instead");
}

Reply post_run(const Call& call) {
    const JsonValue body = JsonValue::parse(
        call.request.body, "the body", "Send a JSON object with 'language', 'source' and 'stdin'");
    Json details;
    Post post = read_post(body, call, details);
    if (const JsonValue problem = body["samples_of"]) {
        post.submission.kind = Kind::samples;
        post.submission.problem = problem_from(problem, call);
        require_samples(post.submission.problem, call.backend.repository);
        warn_of_unknown_keys(body, {"samples_of"}, {}, post.warnings);
    } else {
        post.submission.kind = Kind::run;
        read_posted_run(body, call.backend.repository.overrides(), details, post.warnings);
        warn_of_unknown_keys(body, {"stdin", "limits", "samples_of"},
                             {"time_limit", "memory_limit"}, post.warnings);
    }
    return accept_post(std::move(post), details, "/v1/runs/", call);
}

Reply get_run(const Call& call) {
    return get_job(call, run_kinds);
}

Reply delete_run(const Call& call) {
    return delete_job(call, run_kinds);
}

}  // namespace

Routes run_routes(const Backend& backend) {
    return bind_routes(backend, Access::client,
                       {{"POST", "/v1/runs", post_run, most_post_bytes, Workload::problem},
                        {"GET", "/v1/runs/*", get_run},
                        {"DELETE", "/v1/runs/*", delete_run}});
}

}  // namespace judge::service
