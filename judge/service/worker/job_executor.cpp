#include "service/worker/job_executor.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/stop_signal.hpp"
#include "sandbox/host/cores.hpp"
#include "service/judge0/execution.hpp"
#include "service/queue/job_names.hpp"
#include "service/storage/function_tests.hpp"
#include "service/worker/grading.hpp"

namespace judge::service {
namespace {

// So that a few slow problems do not hold up a new one that is quick to prepare.
constexpr std::size_t extra_preparations = 4;

}  // namespace

JobExecutor::JobExecutor(grade::Context& context, std::optional<std::size_t> jobs,
                         std::vector<fs::path> hidden)
    : context_(context),
      worker_count_(jobs.value_or(sandbox::usable_cores())),
      slots_(worker_count_),
      hidden_(std::move(hidden)),
      problems_(context, hidden_, worker_count_ + extra_preparations),
      health_(context.cache(), &context) {
    toolchain::Compiler& compiler = context_.compiler();
    for (const std::string& code : compiler.languages().codes()) {
        try {
            compiler.installation_of(compiler.languages().find(code));
            languages_[code];
        } catch (const toolchain::LanguageError& error) {
            log::debug(error.what());
        }
    }
}

Strings JobExecutor::installed_languages() {
    Strings codes = context_.compiler().languages().codes();
    const std::lock_guard lock(mutex_);
    std::erase_if(codes, [this](const std::string& code) { return !languages_.contains(code); });
    return codes;
}

void JobExecutor::learn_versions() {
    for (const std::string& code : installed_languages()) {
        std::string version = judge0::version_of(code, context_);
        const std::lock_guard lock(mutex_);
        languages_[code] = std::move(version);
    }
}

void JobExecutor::add_threads() {
    while (loop_ && threads_.size() < worker_count_ + awaited_.size()) {
        threads_.push_back(std::async(std::launch::async, [this, loop = loop_] {
            slots_.take();
            try {
                loop();
            } catch (...) {
                request_stop();
                slots_.release();
                throw;
            }
            slots_.release();
        }));
    }
}

void JobExecutor::run_on_each_worker(const std::function<void()>& loop) {
    std::unique_lock lock(mutex_);
    loop_ = loop;
    add_threads();
    // The list grows while this waits.
    for (const std::future<void>& thread : threads_) {
        lock.unlock();
        thread.wait();
        lock.lock();
    }
    loop_ = nullptr;
    for (std::future<void>& thread : std::exchange(threads_, {})) thread.get();
}

Strings JobExecutor::being_prepared() {
    const std::lock_guard lock(mutex_);
    return {awaited_.begin(), awaited_.end()};
}

grade::Prepared JobExecutor::obtain_problem(const Task& task,
                                            std::shared_ptr<const Snapshot>& snapshot,
                                            const std::function<void()>& wake_idle) {
    bool has_slot = true;
    const auto release_slot = [&] {
        if (!std::exchange(has_slot, false)) return;
        const std::lock_guard lock(mutex_);
        awaited_.insert(task.problem);
        slots_.release();
        add_threads();
    };
    grade::Prepared problem;
    std::exception_ptr failure;
    try {
        snapshot = task.get_snapshot(release_slot);
        problem = problems_.obtain(task.problem, snapshot, release_slot);
    } catch (...) {
        failure = std::current_exception();
    }
    if (!has_slot) {
        std::unique_lock lock(mutex_);
        awaited_.erase(awaited_.find(task.problem));
        lock.unlock();
        slots_.take_back(wake_idle);
    }
    if (failure) std::rethrow_exception(failure);
    return problem;
}

JobResult JobExecutor::carry_out(const Task& task, TaskControl& control,
                                 const std::function<void()>& wake_idle) {
    if (task.kind == Kind::run) return run_on_input(task, hidden_, control, context_);
    if (task.kind == Kind::judge0) return judge0::execute(task, hidden_, control, context_);
    std::shared_ptr<const Snapshot> snapshot;
    try {
        const grade::Prepared problem =
            task.tests.empty() ? obtain_problem(task, snapshot, wake_idle)
                               : problem_of_function_tests(task.tests, hidden_, context_);
        JobResult result = grade_on(*problem, task, control, context_);
        result.problem_hash = snapshot ? snapshot->hash : sha256(task.tests);
        return result;
    } catch (const std::exception& error) {
        if (!snapshot || control.cancellation.is_requested()) throw;
        // Its files may be what failed.
        problems_.forget(task.problem);
        throw JudgeError(snapshot->with_short_paths(message_of(error)));
    }
}

JobResult JobExecutor::grade(const Task& task, const std::function<void()>& wake_idle) {
    std::unique_lock lock(mutex_);
    const auto control =
        controls_.emplace(std::piecewise_construct,
                          std::tuple(job_name({task.submission, task.generation})), std::tuple());
    lock.unlock();
    JobResult result;
    std::exception_ptr failure;
    try {
        result = carry_out(task, control->second, wake_idle);
        if (result.status == Status::ce)
            health_.require_sound_compiler(task.language, result.language);
    } catch (...) {
        failure = std::current_exception();
    }
    lock.lock();
    const bool is_cancelled = control->second.cancellation.is_requested();
    controls_.erase(control);
    if (is_cancelled) throw Cancelled();
    if (failure) std::rethrow_exception(failure);
    return result;
}

void JobExecutor::cancel(const Strings& jobs) {
    const std::lock_guard lock(mutex_);
    for (auto& [name, control] : controls_) {
        if (has(jobs, name)) control.cancellation.request();
    }
}

WorkerReport JobExecutor::report() {
    WorkerReport report{
        .slots = worker_count_, .preparing = being_prepared(), .faults = health_.faults()};
    const std::lock_guard lock(mutex_);
    report.languages = languages_;
    for (const auto& [name, control] : controls_)
        report.jobs[name] = {control.tests_done, control.tests_total};
    return report;
}

}  // namespace judge::service
