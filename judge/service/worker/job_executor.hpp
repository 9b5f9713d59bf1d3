// Grades the service's jobs, on the server or on a remote worker.
#pragma once

#include "grade/ready_problem.hpp"
#include "grade/workers.hpp"
#include "service/service.hpp"
#include "service/storage/snapshot.hpp"

namespace judge::service {

struct Task {
    std::string submission;
    std::string problem;
    std::string language;
    std::string source;
    std::shared_ptr<const Snapshot> snapshot;
};

class JobExecutor {
public:
    /// Make it before any thread. `hidden` is what no submission may see, besides the cache.
    JobExecutor(const GradingOptions& options, std::vector<fs::path> hidden);

    const cache::Cache& cache() const { return context_.cache(); }
    /// The codes of the languages that this host has.
    Strings installed_languages();

    /// Calls `loop` on a thread for each job that may run at once, and waits for them all. If one
    /// throws, a stop is requested, and the exception comes out at the end.
    void run_on_each_worker(const std::function<void(grade::Worker&)>& loop);
    std::size_t worker_count() const { return workers_.size(); }

    /// Safe across those threads. Throws where another try, or another host, may do better.
    Verdict grade(const Task& task, grade::Worker& worker);

private:
    struct Prepared {
        std::string hash;
        std::shared_ptr<const grade::ReadyProblem> problem;
        Clock::time_point made_at;
    };

    std::shared_ptr<const grade::ReadyProblem> find_prepared(const Task& task);
    std::shared_ptr<const grade::ReadyProblem> prepare(const Task& task);

    /// Its one pooled worker makes problems ready, while the others grade.
    grade::Context context_;
    std::vector<grade::Worker*> workers_;
    std::vector<fs::path> hidden_;
    std::mutex preparing_;
    std::mutex mutex_;
    std::map<std::string, Prepared> by_problem_;
};

}  // namespace judge::service
