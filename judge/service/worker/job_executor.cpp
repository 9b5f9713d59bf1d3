#include "service/worker/job_executor.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/stop_signal.hpp"
#include "grade/grade.hpp"
#include "sandbox/host/cores.hpp"
#include "service/storage/function_tests.hpp"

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
      problems_(context, hidden_, worker_count_ + extra_preparations) {}

Strings JobExecutor::installed_languages() {
    toolchain::Compiler& compiler = context_.compiler();
    Strings codes;
    for (const std::string& code : compiler.languages().codes()) {
        try {
            compiler.installation_of(compiler.languages().find(code));
            codes.push_back(code);
        } catch (const toolchain::LanguageError& error) {
            log::debug(error.what());
        }
    }
    return codes;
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

Verdict JobExecutor::grade_on(const grade::PreparedProblem& problem, const Task& task) {
    const Source source{.name = "submission",
                        .path = "submission",
                        .files = {{"submission", clean_text(Bytes(task.source))}},
                        .language = task.language};
    Verdict verdict = grade::grade(problem, source, {.check_syntax_last = true}, context_);
    const bool may_pass =
        verdict.our_fault || std::ranges::any_of(verdict.tests, &TestResult::our_fault);
    if (verdict.status == Status::je && may_pass) throw JudgeError(verdict.message);
    verdict.submission = task.submission;
    return verdict;
}

JobResult JobExecutor::grade(const Task& task, const std::function<void()>& wake_idle) {
    if (!task.tests.empty()) {
        const auto problem = problem_of_function_tests(task.tests, hidden_, context_);
        return {grade_on(*problem, task), sha256(task.tests)};
    }
    std::shared_ptr<const Snapshot> snapshot;
    try {
        const grade::Prepared problem = obtain_problem(task, snapshot, wake_idle);
        return {grade_on(*problem, task), snapshot->hash};
    } catch (const std::exception& error) {
        if (!snapshot) throw;
        // Its files may be what failed.
        problems_.forget(task.problem);
        throw JudgeError(snapshot->with_short_paths(message_of(error)));
    }
}

}  // namespace judge::service
