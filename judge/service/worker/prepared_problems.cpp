#include "service/worker/prepared_problems.hpp"

#include <algorithm>

#include "base/log.hpp"
#include "base/stop_signal.hpp"
#include "prepare/prepare.hpp"
#include "service/storage/settings.hpp"

namespace judge::service {
namespace {

// The next snapshot will link to these files, which changes their stamps but not their bytes.
void pin_by_contents(const grade::PreparedProblem& problem) {
    for (const Test& test : problem.tests) {
        problem.files().hash_of(test.input);
        problem.files().hash_of(test.answer);
        for (const auto& [name, path] : test.files) problem.files().hash_of(path);
    }
}

}  // namespace

// A compiler may only have been short of time, so a fault is not believed for long.
grade::Prepared PreparedProblems::find(const std::string& id, const std::string& hash) const {
    const auto found = kept_.find(id);
    if (found == kept_.end() || found->second.hash != hash) return nullptr;
    const Kept& kept = found->second;
    const bool is_stale =
        !kept.problem->faults().empty() && since(kept.made_at) > std::chrono::seconds(10);
    return is_stale ? nullptr : kept.problem;
}

void PreparedProblems::keep(const std::string& id, Kept kept) {
    constexpr std::size_t most_kept = 200;  // Each holds open files in the cache.
    if (kept_.size() >= most_kept) {
        kept_.erase(std::ranges::min_element(kept_, {},
                                             [](const auto& item) { return item.second.made_at; }));
    }
    kept_[id] = std::move(kept);
}

grade::Prepared PreparedProblems::make(const std::string& id,
                                       const std::shared_ptr<const Snapshot>& snapshot) {
    const auto broken = [&](Problem problem, const Message& fault) {
        problem.id = id;
        return prepare::with_fault(std::move(problem), snapshot->with_short_paths(fault));
    };
    Problem problem;
    try {
        problem = problem_in(*snapshot);
    } catch (const InputError& error) {
        if (!fs::exists(snapshot->problem)) throw;
        return broken({}, message_of(error));
    }
    for (Strings* warnings : {&problem.warnings, &problem.assumptions}) {
        for (std::string& warning : *warnings) {
            warning = snapshot->with_short_paths(warning);
            log::warning(warning);
        }
    }
    problem.id = id;
    problem.held.push_back(snapshot);
    grade::Prepared prepared =
        prepare::prepare_problem(std::move(problem), context_, {.hidden = hidden_});
    if (prepared->faults().empty()) {
        pin_by_contents(*prepared);
        return prepared;
    }
    const grade::Fault& fault = prepared->faults().front();
    if (!fault.is_lasting) throw JudgeError(fault.message);
    return broken(*prepared, fault.message);
}

grade::Prepared PreparedProblems::obtain(const std::string& id,
                                         const std::shared_ptr<const Snapshot>& snapshot,
                                         const BeforeWaiting& before_waiting) {
    std::unique_lock lock(mutex_);
    if (auto problem = find(id, snapshot->hash)) return problem;
    before_waiting();
    while (being_prepared_.contains(id) || being_prepared_.size() >= most_at_once_) {
        changed_.wait(lock);
        if (auto problem = find(id, snapshot->hash)) return problem;
        if (stop_requested()) throw JudgeError(for_anyone("the judge was stopped"));
    }
    being_prepared_.insert(id);
    lock.unlock();

    grade::Prepared problem;
    std::exception_ptr failure;
    try {
        problem = make(id, snapshot);
    } catch (...) {
        failure = std::current_exception();
    }
    lock.lock();
    being_prepared_.erase(id);
    changed_.notify_all();
    if (failure) std::rethrow_exception(failure);
    keep(id, {snapshot->hash, problem, Clock::now()});
    return problem;
}

void PreparedProblems::forget(const std::string& id) {
    const std::lock_guard lock(mutex_);
    kept_.erase(id);
}

}  // namespace judge::service
