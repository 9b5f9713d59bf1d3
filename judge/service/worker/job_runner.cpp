#include "service/worker/job_runner.hpp"

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "model/json.hpp"
#include "service/queue/job_names.hpp"
#include "service/queue/protocol.hpp"

namespace judge::service {
namespace {

constexpr Duration shortest_rest = std::chrono::milliseconds(250);
constexpr Duration longest_rest = std::chrono::seconds(15);

}  // namespace

JsonValue parse_answer(const ServerLink::Answer& answer) {
    return JsonValue::parse(answer.body, "the server's answer",
                            "Check that --server names a judge of this version");
}

void FailedJobs::add(const std::string& name, bool may_pass_soon) {
    const std::lock_guard lock(mutex_);
    Failure& failure = failures_[name];
    failure = {may_pass_soon ? failure.pause : 2 * failure.pause, Clock::now()};
    std::erase_if(failures_, [](const auto& item) {
        return since(item.second.at) > std::chrono::minutes(10);
    });
}

bool FailedJobs::is_left_to_others(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const auto found = failures_.find(name);
    return found != failures_.end() && since(found->second.at) < found->second.pause;
}

JobRunner::JobRunner(ServerLink server, JobExecutor& executor, FailedJobs& failed)
    : server_(std::move(server)), executor_(executor), failed_(failed), next_rest_(shortest_rest) {}

bool JobRunner::run(const std::string& name, const Strings& being_prepared) {
    if (!is_job_name(name)) return true;
    if (failed_.is_left_to_others(name)) return false;
    try {
        const ServerLink::Answer started =
            server_.post("/v1/jobs/" + name + "/start",
                         dump({{"preparing", being_prepared}, {"protocol", worker_protocol}}));
        if (started.status == 409) return true;
        if (started.status == 423) return false;
        if (started.status != 200) {
            log::warning(name + " cannot be started: status " + std::to_string(started.status) +
                         ": " + shorten(trim(started.body), kib));
            failed_.add(name);
            return false;
        }
        if (try_to_grade(name, parse_answer(started))) {
            next_rest_ = shortest_rest;
            return true;
        }
    } catch (const Abandoned& error) {
        log::warning(name + " is left to another worker: " + error.what());
    }
    // A host that is known to be at fault takes no jobs anyway.
    if (executor_.health().faults().empty())
        rest_ = std::exchange(next_rest_, std::min(2 * next_rest_, longest_rest));
    return false;
}

Duration JobRunner::take_rest() {
    return std::exchange(rest_, {});
}

bool JobRunner::try_to_grade(const std::string& name, const JsonValue& job) {
    const std::string path = "/v1/jobs/" + name;
    try {
        const Task task = fetch(name, job);
        const JobResult result = executor_.grade(task);
        const auto stored = server_.post(path + "/result", result_message(result));
        if (stored.status != 200)
            throw JudgeError("the server refused the result: " + shorten(stored.body, kib));
        log::debug(name + " on " + task.problem + ": " + name_of(result.status));
        return true;
    } catch (const Cancelled&) {
        log::debug(name + " is cancelled");
        return true;
    } catch (const Abandoned&) {
        throw;
    } catch (const std::exception& error) {
        snapshot_.reset();
        const bool is_hosts_fault = executor_.health().is_to_blame(error, job["language"].text());
        // After the trials, or they would use up its pause.
        failed_.add(name, is_hosts_fault);
        log::warning(name + " could not be graded: " + error.what());
        server_.post(path + "/failure",
                     dump({{"reason", shorten(error.what(), 8 * kib)},
                           {"public_reason", shorten(message_of(error).anyone, 8 * kib)},
                           {"is_hosts_fault", is_hosts_fault}}));
        return false;
    }
}

Task JobRunner::fetch(const std::string& name, const JsonValue& job) {
    Task task{job_named(name).submission, job["problem"].required().text(),
              job["language"].required().text(),
              fetch_source(job["source_hash"].required().text())};
    task.generation = job_named(name).generation;
    if (job["kind"]) task.kind = kind_named(job["kind"].text());
    task.details = job["details"].text();
    if (job["tests_hash"]) task.tests = fetch_source(job["tests_hash"].text());
    if (needs_snapshot(task.kind, task.tests)) {
        task.get_snapshot = std::bind_front(&JobRunner::fetch_snapshot, this,
                                            job["problem_hash"].required().text());
    }
    return task;
}

std::shared_ptr<const Snapshot> JobRunner::fetch_snapshot(const std::string& hash,
                                                          const BeforeWaiting& before_waiting) {
    if (snapshot_ && snapshot_->hash == hash) return snapshot_;
    if (!is_snapshot_cached(hash, executor_.cache())) before_waiting();
    const auto download = [this](const std::string& file_hash, int file) {
        server_.download(file_hash, file);
    };
    return snapshot_ =
               std::make_shared<const Snapshot>(obtain_snapshot(hash, download, executor_.cache()));
}

std::string JobRunner::fetch_source(const std::string& hash) {
    // Below this, syncing a copy to the disk costs more than fetching it again.
    constexpr std::size_t smallest_cached_bytes = 16 * kib;
    if (!is_sha256(hash)) throw JudgeError("'" + hash + "' is not a source's hash");
    const cache::Cache& cache = executor_.cache();
    if (const auto entry = cache.find("source", hash)) {
        std::string kept = try_read_at(entry->hold->get(), "text").value_or("");
        if (sha256(kept) == hash) return kept;
    }
    std::string source = server_.get("/v1/files/" + hash).body;
    if (sha256(source) != hash)
        throw JudgeError(for_anyone("the source does not match its hash " + hash));
    if (source.size() >= smallest_cached_bytes) {
        cache.replace("source", hash, [&source](int folder) {
            write_file_at(folder, "text", source);
            return true;
        });
    }
    return source;
}

}  // namespace judge::service
