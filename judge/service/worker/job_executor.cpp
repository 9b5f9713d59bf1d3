#include "service/worker/job_executor.hpp"

#include <algorithm>
#include <future>

#include "base/encoding.hpp"
#include "base/log.hpp"
#include "base/stop_signal.hpp"
#include "grade/grade.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/prepare.hpp"
#include "sandbox/host/cores.hpp"
#include "service/storage/settings.hpp"

namespace judge::service {

JobExecutor::JobExecutor(const GradingOptions& options, std::vector<fs::path> hidden)
    : context_(1, options.unsafe_no_sandbox), hidden_(std::move(hidden)) {
    context_.require_sandbox();
    workers_.resize(options.jobs.value_or(sandbox::usable_cores()));
    for (grade::Worker*& worker : workers_) worker = &context_.add_own_worker();
}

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

void JobExecutor::run_on_each_worker(const std::function<void(grade::Worker&)>& loop) {
    std::vector<std::future<void>> threads;
    threads.reserve(workers_.size());
    for (grade::Worker* worker : workers_) {
        threads.push_back(std::async(std::launch::async, [&loop, worker] {
            try {
                loop(*worker);
            } catch (...) {
                request_stop();
                throw;
            }
        }));
    }
    for (std::future<void>& thread : threads) thread.get();
}

// A compiler may only have been short of time, so a fault is not believed for long.
std::shared_ptr<const grade::ReadyProblem> JobExecutor::find_prepared(const Task& task) {
    const std::lock_guard lock(mutex_);
    const auto found = by_problem_.find(task.problem);
    if (found == by_problem_.end() || found->second.hash != task.snapshot->hash) return nullptr;
    const Prepared& prepared = found->second;
    return prepared.problem->fault.empty() || since(prepared.made_at) < std::chrono::seconds(10)
               ? prepared.problem
               : nullptr;
}

std::shared_ptr<const grade::ReadyProblem> JobExecutor::prepare(const Task& task) {
    // Each holds open files in the cache.
    constexpr std::size_t most_prepared = 200;
    if (auto problem = find_prepared(task)) return problem;
    const std::lock_guard turn(preparing_);
    if (auto problem = find_prepared(task)) return problem;

    auto problem = std::make_shared<grade::ReadyProblem>();
    try {
        *problem = {prepare::load_quietly(task.snapshot->problem,
                                          read_settings(task.snapshot->entry.path),
                                          Reading::for_grading)};
        for (Strings* warnings : {&problem->warnings, &problem->assumptions}) {
            for (std::string& warning : *warnings) {
                warning = task.snapshot->as_the_jury_knows_it(warning);
                log::warning(warning);
            }
        }
        problem->id = task.problem;
        problem->held.push_back(task.snapshot);
        prepare::finish(*problem, context_);
    } catch (const prepare::BuildFailure& error) {
        problem->fault = task.snapshot->as_the_jury_knows_it(error.what());
    } catch (const InputError& error) {
        // Once it is read, what is lacking may be a language, which another host can have.
        if (!problem->tests.empty() || !fs::exists(task.snapshot->problem)) throw;
        problem->id = task.problem;
        problem->fault = task.snapshot->as_the_jury_knows_it(error.what());
    }
    problem->folders.insert(problem->folders.end(), hidden_.begin(), hidden_.end());
    const std::lock_guard lock(mutex_);
    if (by_problem_.size() >= most_prepared)
        by_problem_.erase(std::ranges::min_element(
            by_problem_, {}, [](const auto& item) { return item.second.made_at; }));
    by_problem_[task.problem] = {task.snapshot->hash, problem, Clock::now()};
    return problem;
}

Verdict JobExecutor::grade(const Task& task, grade::Worker& worker) try {
    const auto problem = prepare(task);
    const Source source{.name = "submission",
                        .path = "submission",
                        .files = {{"submission", clean_text(Bytes(task.source))}},
                        .language = task.language};
    Verdict verdict =
        grade::grade(*problem, source, {.check_syntax_last = true}, context_, {&worker});
    const bool may_pass =
        verdict.our_fault || std::ranges::any_of(verdict.tests, &TestResult::our_fault);
    if (verdict.status == Status::je && may_pass) throw JudgeError(verdict.message);
    verdict.submission = task.submission;
    return verdict;
} catch (const std::exception& error) {
    // Its files may be what failed.
    const std::lock_guard lock(mutex_);
    by_problem_.erase(task.problem);
    throw JudgeError(task.snapshot->as_the_jury_knows_it(error.what()));
}

}  // namespace judge::service
