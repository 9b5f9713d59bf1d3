#include "service/worker/host_health.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/log.hpp"
#include "base/sqlite.hpp"
#include "exec/describe.hpp"
#include "grade/fair_execution.hpp"
#include "grade/run_outcome.hpp"
#include "prepare/load.hpp"
#include "prepare/run_program.hpp"
#include "sandbox/client/mounts.hpp"

namespace judge::service {
namespace {

// No language has such a code.
constexpr const char* whole_host = " host";
constexpr const char* some_jobs = " jobs";

bool tells_of_full_disk(const std::string& failure) {
    return std::ranges::any_of(
        Strings{"No space left on device", "Disk quota exceeded", "disk is full"},
        [&failure](const std::string& words) { return failure.find(words) != std::string::npos; });
}

std::optional<std::string> failure_of(const std::function<void()>& trial) try {
    trial();
    return std::nullopt;
} catch (const std::exception& error) {
    return escape_text(shorten(error.what(), 2 * kib));
}

void write_to(const cache::Cache& cache) {
    cache.make_transient([](int folder) {
        const Fd file = create_file_at(folder, "trial");
        write_all(file.get(), std::string(256 * kib, 'x'));
        checked(::fdatasync(file.get()), "save a file");
    });
}

void start_a_program(exec::Runner& runner) {
    const exec::RunLimits limits = grade::submission_limits({});
    const exec::Outcome outcome =
        runner.run({.program = {.command = {"/bin/true"}, .mounts = sandbox::make_mounts({}, {})},
                    .limits = limits});
    if (!outcome.succeeded()) throw JudgeError("/bin/true " + exec::describe(outcome, limits));
}

// Blank lines that differ each time, so that no cached build hides a broken compiler.
std::string unique_blank_lines() {
    std::string lines = "\n";
    for (auto bits = Clock::now().time_since_epoch().count(); bits != 0; bits /= 2)
        lines += bits % 2 == 0 ? "\n" : " \n";
    return lines;
}

}  // namespace

HostHealth::HostHealth(const cache::Cache& cache, grade::Context* context)
    : cache_(cache),
      context_(context),
      thread_([this](const std::stop_token& stop) { keep_trying(stop); }) {}

std::optional<HostFault> HostHealth::try_host() {
    if (const auto cause = failure_of([this] { write_to(cache_); })) {
        return HostFault{
            tells_of_full_disk(*cause) ? "the cache's disk is full" : "the cache cannot be written",
            *cause};
    }
    if (context_ == nullptr) return std::nullopt;
    if (const auto cause = failure_of([this] { start_a_program(context_->runner()); }))
        return HostFault{"the sandbox cannot run programs", *cause};
    if (!grade::host_is_overloaded()) return std::nullopt;
    return HostFault{"the host is overloaded", "a program gets less than a tenth of a core"};
}

std::optional<HostFault> HostHealth::try_language(const std::string& language,
                                                  const std::string& code) {
    if (context_ == nullptr) return std::nullopt;
    const toolchain::LanguageTable& table = context_->compiler().languages();
    // No wait will bring a language that the host did not have when it started.
    if (failure_of([&] { context_->compiler().installation_of(table.find(code)); }))
        return std::nullopt;
    const toolchain::Language& row = table.find(code);
    if (row.example.empty()) return std::nullopt;
    const auto cause = failure_of([&] {
        const Source source{.name = "example",
                            .files = {{"example", Bytes(row.example + unique_blank_lines())}},
                            .language = code};
        const prepare::Overrides roomy{.time = std::chrono::seconds(10), .own_include_folder = {}};
        const ProgramRun run =
            prepare::run_program(prepare::for_inline_tests(roomy), source, {}, {}, *context_);
        if (run.verdict.status != Status::ac)
            throw JudgeError(run.message() + "\n" + run.verdict.compile.output + run.errors);
    });
    if (!cause) return std::nullopt;
    return HostFault{"a sound " + row.name + " program fails", std::string(trim(*cause)), language};
}

std::optional<HostFault> HostHealth::obstacle_to_some_jobs(const std::exception& failure) const {
    const std::string cause = escape_text(shorten(failure.what(), 2 * kib));
    if (dynamic_cast<const StorageError*>(&failure) != nullptr)
        return HostFault{"the problems or the database cannot be read", cause, "", false};
    // The disk has room for a trial, but not for this job. The words alone could be a program's.
    std::error_code ignored;
    if (!tells_of_full_disk(cause) ||
        fs::space(cache_.root(), ignored).available > largest_file_bytes)
        return std::nullopt;
    return HostFault{"the cache's disk is too full for some jobs", cause, "", false};
}

bool HostHealth::is_to_blame(const std::exception& failure, const std::string& language) {
    const auto shows = [&](const std::string& subject, const std::optional<HostFault>& fault) {
        if (fault) note(subject, fault, language);
        return fault.has_value();
    };
    return is_paused(language) || shows(whole_host, try_host()) ||
           shows(some_jobs, obstacle_to_some_jobs(failure)) ||
           shows(language, try_language(language, language));
}

void HostHealth::require_sound_compiler(const std::string& language, const std::string& graded_as) {
    const auto fault = try_language(language, graded_as);
    if (!fault) return;
    if (!try_host()) note(language, fault, graded_as);
    throw JudgeError(for_anyone(fault->summary) + for_jury(": " + fault->cause));
}

void HostHealth::note(const std::string& subject, const std::optional<HostFault>& fault,
                      const std::string& graded_as) {
    const std::lock_guard lock(mutex_);
    const auto known = known_.find(subject);
    if (fault && known == known_.end())
        log::error(fault->summary + ", so jobs will wait: " + fault->cause);
    if (fault) {
        known_[subject] = {*fault, Clock::now(), graded_as};
    } else if (known != known_.end()) {
        log::info("grading goes on. It is no longer so that " + known->second.fault.summary);
        known_.erase(known);
    }
}

void HostHealth::keep_trying(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    std::unique_lock lock(mutex_);
    while (!never_.wait_for(lock, stop, 500ms, [&stop] { return stop.stop_requested(); })) {
        const auto known_now = known_;
        lock.unlock();
        for (const auto& [subject, known] : known_now) {
            if (subject == whole_host) {
                note(subject, try_host());
            } else if (since(known.seen_at) > 5s) {
                note(subject,
                     subject == some_jobs ? std::nullopt : try_language(subject, known.graded_as),
                     known.graded_as);
            }
        }
        lock.lock();
    }
}

std::vector<HostFault> HostHealth::faults() {
    const std::lock_guard lock(mutex_);
    std::vector<HostFault> faults;
    faults.reserve(known_.size());
    for (const auto& [subject, known] : known_) faults.push_back(known.fault);
    return faults;
}

bool HostHealth::is_paused(const std::string& language) {
    const std::lock_guard lock(mutex_);
    return known_.contains(whole_host) || known_.contains(language);
}

Strings HostHealth::paused_languages() {
    Strings codes;
    for (const HostFault& fault : faults()) {
        if (!fault.language.empty()) codes.push_back(fault.language);
    }
    return codes;
}

}  // namespace judge::service
