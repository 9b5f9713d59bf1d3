// Grades the service's jobs, on the server or on a remote worker.
#pragma once

#include <future>
#include <list>

#include "grade/prepared_problem.hpp"
#include "service/worker/host_health.hpp"
#include "service/worker/job_slots.hpp"
#include "service/worker/prepared_problems.hpp"
#include "service/worker/task.hpp"

namespace judge::service {

/// The server no longer wants the job.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("the job is cancelled") {}
};

/// Safe across the threads that it starts.
class JobExecutor {
public:
    /// `context` must have one worker, since each job is graded on its own thread. `hidden` is what
    /// no submission may see, besides the cache.
    JobExecutor(grade::Context& context, std::optional<std::size_t> jobs,
                std::vector<fs::path> hidden);

    const cache::Cache& cache() const { return context_.cache(); }
    /// The codes of the languages that this host has.
    Strings installed_languages();
    /// Has reports give the versions of the languages that Judge0's routes offer.
    void learn_versions();
    HostHealth& health() { return health_; }
    std::size_t worker_count() const { return worker_count_; }

    /// Calls `loop` on several threads, and waits for them all. Only `worker_count` of them are at
    /// work at a time, apart from those that are preparing a problem. If one throws, a stop is
    /// requested, and the exception comes out at the end.
    void run_on_each_worker(const std::function<void()>& loop);
    /// The loop calls this before it takes a job. It may wait.
    void start_turn() { slots_.give_way(); }
    /// Jobs of these problems should be left in the queue for now, since they could only wait.
    Strings being_prepared();

    /// Throws where another try, or another host, may do better. `wake_idle` should make idle loops
    /// start a new turn.
    JobResult grade(const Task& task, const std::function<void()>& wake_idle = {});
    /// Makes `grade` throw Cancelled for the jobs of these names.
    void cancel(const Strings& jobs);
    /// With no name.
    WorkerReport report();

private:
    /// One for each slot, and one for each job that has given its slot up. Needs `mutex_`.
    void add_threads();
    grade::Prepared obtain_problem(const Task& task, std::shared_ptr<const Snapshot>& snapshot,
                                   const std::function<void()>& wake_idle);
    JobResult carry_out(const Task& task, TaskControl& control,
                        const std::function<void()>& wake_idle);

    grade::Context& context_;
    std::size_t worker_count_;
    JobSlots slots_;
    std::vector<fs::path> hidden_;
    PreparedProblems problems_;
    std::mutex mutex_;
    /// The problem of each job that has given up its slot.
    std::multiset<std::string> awaited_;
    /// By the jobs' names. NATS may deliver one twice.
    std::multimap<std::string, TaskControl> controls_;
    /// From the code of each installed language to its version, if that is known.
    std::map<std::string, std::string> languages_;
    HostHealth health_;
    std::function<void()> loop_;
    std::list<std::future<void>> threads_;
};

}  // namespace judge::service
