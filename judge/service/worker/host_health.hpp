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
    bool is_to_blame(const std::string& failure, const std::string& language);
    std::vector<HostFault> faults();
    /// With no language: whether all grading must wait.
    bool is_paused(const std::string& language = "");
    Strings paused_languages();

private:
    struct Known {
        HostFault fault;
        Clock::time_point seen_at;
    };

    std::optional<HostFault> try_host();
    std::optional<HostFault> try_language(const std::string& code);
    std::optional<HostFault> lack_of_room_in(const std::string& failure) const;
    void note(const std::string& subject, const std::optional<HostFault>& fault);
    void keep_trying(const std::stop_token& stop);

    const cache::Cache& cache_;
    grade::Context* context_;
    std::mutex mutex_;
    std::condition_variable_any never_;
    /// By their subjects: the whole host, the room on its disk, or a language.
    std::map<std::string, Known> known_;
    std::jthread thread_;
};

}  // namespace judge::service
