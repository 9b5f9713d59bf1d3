// Tells a fault of the host from one of a job, by trying the host out after a job has failed. While
// the host is at fault, jobs wait and lose none of their attempts.
#pragma once

#include <condition_variable>
#include <thread>

#include "grade/context.hpp"
#include "service/queue/workers.hpp"

namespace judge::service {

/// Safe across threads.
class HostHealth {
public:
    /// `context` is null on a server that does not grade, and so needs only its cache.
    HostHealth(const cache::Cache& cache, grade::Context* context);

    /// If it is, the fault is listed until the host passes the same trial.
    bool is_to_blame(const std::exception& failure, const std::string& language);
    /// For a source that did not compile. Throws a JudgeError, and pauses `language`, unless a
    /// sound source does. The compiler's own check may come from the cache, and miss a later
    /// breakage.
    void require_sound_compiler(const std::string& language, const std::string& graded_as);
    std::vector<HostFault> faults();
    /// With no language: whether all grading must wait.
    bool is_paused(const std::string& language = "");
    Strings paused_languages();

private:
    struct Known {
        HostFault fault;
        Clock::time_point seen_at;
        /// The language to try, if the subject is one.
        std::string graded_as;
    };

    std::optional<HostFault> try_host();
    std::optional<HostFault> try_language(const std::string& language, const std::string& code);
    std::optional<HostFault> obstacle_to_some_jobs(const std::exception& failure) const;
    void note(const std::string& subject, const std::optional<HostFault>& fault,
              const std::string& graded_as = "");
    void keep_trying(const std::stop_token& stop);

    const cache::Cache& cache_;
    grade::Context* context_;
    std::mutex mutex_;
    std::condition_variable_any never_;
    /// By their subjects: the whole host, some jobs, or a language.
    std::map<std::string, Known> known_;
    std::jthread thread_;
};

}  // namespace judge::service
