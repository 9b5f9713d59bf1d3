#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "model/result_reading.hpp"
#include "service/api/requests.hpp"
#include "service/storage/description.hpp"
#include "service/storage/settings.hpp"

namespace judge::service {
namespace {

using namespace std::chrono_literals;

struct Described {
    Json json;
    /// Only a worker that prepares the problem can tell its time limit, or some sample.
    bool needs_preparing = false;
};

Json statement_json(const package::Statement& statement) {
    const bool is_binary = statement.format == "pdf";
    return {{"language", statement.language},
            {"format", statement.format},
            {"file", statement.file},
            {is_binary ? "base64" : "source", is_binary ? to_base64(statement.source.view())
                                                        : std::string(statement.source.view())}};
}

void add_presentation(const package::Presentation& presentation, Json& json) {
    json["samples"] = samples_json(presentation);
    json["statement"] = nullptr;
    json["statements"] = Json::array();
    for (const package::Statement& statement : presentation.statements) {
        json["statements"].push_back(statement_json(statement));
        if (json["statement"].is_null() && statement.format != "pdf")
            json["statement"] = statement.source.view();
    }
    json["warnings"] = presentation.warnings;
}

Described describe(const std::string& id, bool in_full, ProblemRepository& repository) {
    Described described{{{"id", id}}};
    Json& json = described.json;
    std::shared_ptr<const Snapshot> snapshot;
    try {
        snapshot = repository.snapshot_of(id, now_ms());
        json["hash"] = snapshot->hash;
        const Problem problem = problem_in(*snapshot);
        const package::Presentation presentation = package::read_presentation(problem);
        json["title"] = presentation.title;
        json["tests"] = problem.tests.size();
        json["scored"] = problem.scored || problem.scores_tests;
        json["interactive"] = std::holds_alternative<InteractiveTask>(problem.task);
        json["type"] = traits_of(problem.task).name;
        json["languages"] = problem.languages;
        json["limits"] = limits_json(problem);
        json["can_run_samples"] = std::ranges::any_of(problem.tests, &Test::sample);
        json["passes"] = problem.most_passes;
        if (const auto* task = std::get_if<BatchTask>(&problem.task)) {
            if (!task->input_file.empty()) json["input_file"] = task->input_file;
            if (!task->output_file.empty()) json["output_file"] = task->output_file;
        }
        if (in_full) add_presentation(presentation, json);
        described.needs_preparing = problem.time_rule || presentation.awaits_generation;
    } catch (const std::runtime_error& error) {
        json["error"] =
            escape_text(snapshot ? snapshot->with_short_paths(error.what()) : error.what());
    }
    return described;
}

Reply list_problems(const Call& call) {
    Json items = Json::array();
    for (const std::string& id : call.backend.repository.ids())
        items.push_back(describe(id, false, call.backend.repository).json);
    return json_reply(200, {{"problems", std::move(items)}});
}

// NATS hands out jobs by language. Most of a jury's programs are in the table's first.
std::string language_for_preparing(const Backend& backend) {
    const Strings codes = backend.languages.codes();
    const std::vector<WorkerReport> workers = backend.workers.live();
    const auto served = std::ranges::find_if(codes, [&workers](const std::string& code) {
        return std::ranges::any_of(workers, [&code](const WorkerReport& worker) {
            return has(worker.working_languages(), code);
        });
    });
    return served != codes.end() ? *served : codes.front();
}

bool needs_replacing(const Summary& job, const NewSubmission& wanted, const std::string& hash,
                     SubmissionStore& store) {
    if (!job.is_done()) return job.status == "queued" && job.language != wanted.language;
    if (job.verdict != "AC") return now_ms() - job.graded_at > 60'000;
    const auto results = store.results_of(job);
    return results.empty() || results.front().problem_hash != hash;
}

// The job is named after the snapshot, so each version of a problem is prepared for this once.
std::string ask_for_preparation(const Json& problem, const Backend& backend) {
    const std::string hash = problem["hash"];
    // Its own author's name spares it a wait behind all the runs that have none.
    const NewSubmission wanted{.problem = problem["id"],
                               .language = language_for_preparing(backend),
                               .author = "the server",
                               .kind = Kind::description,
                               .id = sha256(hash + problem["id"].get<std::string>()).substr(0, 32)};
    SubmissionStore& store = backend.stores.submissions;
    if (const auto earlier = store.find(wanted.id)) {
        if (!needs_replacing(*earlier, wanted, hash, store)) return wanted.id;
        backend.job_queue.remove(wanted.id);
    }
    return backend.job_queue.submit(wanted);
}

Reply with_prepared_parts(Json json, const std::string& job, const Backend& backend) {
    const auto summary = backend.stores.submissions.find(job);
    const std::string document =
        summary ? backend.stores.submissions.shown_result_of(*summary) : "";
    if (document.empty()) {
        json["preparing"] = true;
    } else if (summary->verdict == "AC") {
        json.update(parse_json(document));
    } else {
        // It may quote a secret test, or what a jury's program printed.
        const Verdict verdict = read_verdict(JsonValue::parse(document, "a stored result", ""));
        const Message reason = joined(for_anyone("it cannot be prepared"), ": ", verdict.message);
        json["error"] = backend.options.show_secret_tests ? reason.jury : reason.anyone;
    }
    return json_reply(200, json);
}

Reply get_problem(const Call& call) {
    const Backend& backend = call.backend;
    const Duration patience = patience_of(call.request, backend.workers.live().empty() ? 0s : 30s);
    std::string id;
    try {
        id = backend.repository.require(call.part);
    } catch (const InputError& error) {
        throw Denied(Denied::Reason::unknown, error.what());
    }
    Described described = describe(id, true, backend.repository);
    described.json["preparing"] = false;
    if (!described.needs_preparing) return json_reply(200, described.json);
    std::string job;
    try {
        job = ask_for_preparation(described.json, backend);
    } catch (const Denied&) {
        // A full queue need not keep anyone from the statement.
        return with_prepared_parts(std::move(described.json), "", backend);
    }
    const auto json = std::make_shared<const Json>(std::move(described.json));
    return when_done(backend, job, patience,
                     [json, job, &backend] { return with_prepared_parts(*json, job, backend); });
}

}  // namespace

Routes problem_routes(const Backend& backend) {
    return bind_routes(backend, Access::client,
                       {{"GET", "/v1/problems", list_problems, {}, Workload::problem},
                        {"GET", "/v1/problems/*", get_problem, {}, Workload::problem}});
}

}  // namespace judge::service
