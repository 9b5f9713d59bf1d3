#include "verify/solvers/run_ahead.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>

#include "grade/run_outcome.hpp"
#include "verify/solvers/quick_search.hpp"

namespace judge::verify {
namespace {

// One solver's runs.
struct Lane {
    const BuiltSolver& built;
    grade::TestRunner runner;
    QuickSearch search;
    /// The runs that are under way, in the order in which they started.
    std::list<exec::Cancellation*> running;

    // A wrong solver's next run is the least certain in length, so it starts early. A second one
    // beside it may prove needless, so it takes only a worker that would otherwise idle.
    std::size_t rank() const {
        if (built.solver->accepted) return 2;
        if (!running.empty()) return 2 + running.size();
        return std::ranges::any_of(built.solver->expectations, &Expectation::too_slow) ? 0 : 1;
    }
};

class RunAhead {
public:
    RunAhead(const std::vector<BuildJob>& other_builds, SolverBuilds& solvers,
             VerifyContext& context, SolverRuns& runs, DecidingTests& last_time)
        : other_builds_(other_builds),
          solvers_(solvers),
          context_(context),
          runs_(runs),
          last_time_(last_time),
          duplicates_(grade::find_duplicates(context.problem)),
          stage_(context.grading.progress(), "building and running solvers", count_steps()) {
        for (std::size_t index = 0; index < build_count(); ++index) unbuilt_.push_back(index);
    }

    void work() {
        exec::Cancellation cancellation;
        std::unique_lock lock(mutex_);
        try {
            while (!has_failed_) {
                Lane* lane = best_lane();
                if (const auto index = take_build(lane != nullptr)) {
                    build(*index, lock);
                } else if (lane != nullptr) {
                    run_next(*lane, cancellation, lock);
                } else if (!building_.empty()) {
                    built_.wait(lock);
                } else {
                    return;
                }
            }
        } catch (...) {
            if (!lock.owns_lock()) lock.lock();
            has_failed_ = true;
            for (Lane& lane : lanes_) std::erase(lane.running, &cancellation);
            built_.notify_all();
            throw;
        }
    }

private:
    std::size_t build_count() const { return other_builds_.size() + solvers_.size(); }

    // How many tests a wrong solver will need is not known, so it counts as one step.
    std::size_t count_steps() const {
        std::size_t steps = build_count();
        for (std::size_t index = 0; index < solvers_.size(); ++index)
            steps += solvers_.solver(index).accepted ? context_.problem.tests.size() : 1;
        return steps;
    }

    // Empty for a program that is no solver.
    fs::path suffix_of(std::size_t build) const {
        if (build < other_builds_.size()) return {};
        return solvers_.solver(build - other_builds_.size()).path.extension();
    }

    // A build may have to wait for another in its language, which is precompiling a header. So a
    // worker takes such a build only if it has nothing else to do.
    std::optional<std::size_t> take_build(bool could_run) {
        auto next = std::ranges::find_if(unbuilt_, [this](std::size_t build) {
            return suffix_of(build).empty() || !building_.contains(suffix_of(build));
        });
        if (next == unbuilt_.end() && !could_run) next = unbuilt_.begin();
        if (next == unbuilt_.end()) return std::nullopt;
        const std::size_t index = *next;
        unbuilt_.erase(next);
        return index;
    }

    void build(std::size_t index, std::unique_lock<std::mutex>& lock) {
        const auto own = building_.insert(suffix_of(index));
        lock.unlock();
        std::list<Lane> added;
        if (index < other_builds_.size()) {
            other_builds_[index]();
        } else if (const BuiltSolver* built = solvers_.build(index - other_builds_.size())) {
            add_lane(*built, added);
        }
        stage_.step();
        lock.lock();
        lanes_.splice(lanes_.end(), added);
        building_.erase(own);
        built_.notify_all();
    }

    // Where scoring decides which tests are run, they are left to it.
    void add_lane(const BuiltSolver& built, std::list<Lane>& lanes) {
        const Solver& solver = *built.solver;
        if (!solver.accepted && !is_shown_by_tests(solver, context_.problem)) return;
        lanes.push_back({built, solver.accepted ? runs_.runner() : runs_.quick_runner_for(solver),
                         QuickSearch(solver, context_, last_time_)});
    }

    Lane* best_lane() {
        Lane* best = nullptr;
        for (Lane& lane : lanes_) {
            if (lane.search.has_next() && (best == nullptr || lane.rank() < best->rank()))
                best = &lane;
        }
        return best;
    }

    void run_next(Lane& lane, exec::Cancellation& cancellation,
                  std::unique_lock<std::mutex>& lock) {
        const grade::PreparedProblem& problem = context_.problem;
        const bool is_accepted = lane.built.solver->accepted;
        const std::size_t test = lane.search.next().value();
        // Scoring takes a link's result from the test that it leads to.
        if (is_accepted && duplicates_[test] != test) return stage_.skip(1);
        cancellation.reset();
        const auto own = lane.running.insert(lane.running.end(), &cancellation);
        lock.unlock();
        const TestResult result =
            lane.runner({problem, problem.tests[test], lane.built.runnable,
                         grade::submission_limits(problem.limits), context_.grading, cancellation});
        lock.lock();
        const auto later = lane.running.erase(own);
        if (cancellation.is_requested()) return;
        const bool had_next = lane.search.has_next();
        const bool settles = lane.search.note(test, result.status);
        if (is_accepted || (had_next && !lane.search.has_next())) stage_.step();
        if (!settles) return;
        // Grading will ask for the runs that started before this one, but for none after it.
        std::for_each(later, lane.running.end(), [](exec::Cancellation* run) { run->request(); });
    }

    const std::vector<BuildJob>& other_builds_;
    SolverBuilds& solvers_;
    VerifyContext& context_;
    SolverRuns& runs_;
    DecidingTests& last_time_;
    std::vector<std::size_t> duplicates_;
    Progress::Stage stage_;

    std::mutex mutex_;
    std::condition_variable built_;
    std::list<std::size_t> unbuilt_;
    /// The suffixes of the builds that are under way.
    std::multiset<fs::path> building_;
    std::list<Lane> lanes_;
    bool has_failed_ = false;
};

}  // namespace

void run_ahead(const std::vector<BuildJob>& other_builds, SolverBuilds& solvers,
               VerifyContext& context, SolverRuns& runs, DecidingTests& last_time) {
    RunAhead ahead(other_builds, solvers, context, runs, last_time);
    const exec::WorkerPool& pool = context.grading.pool();
    const std::size_t most_jobs =
        other_builds.size() +
        solvers.size() * std::max<std::size_t>(context.problem.tests.size(), 1);
    pool.for_each(pool.workers_for(most_jobs), [&ahead](std::size_t /*worker*/) { ahead.work(); });
}

}  // namespace judge::verify
