// The callbacks that are owed. One falls due in the transaction that stores its result.
#pragma once

#include "service/storage/database.hpp"
#include "service/storage/records.hpp"

namespace judge::service {

struct CallbackState {
    std::string url;
    /// `pending`, `delivered` or `failed`.
    std::string status;
    std::int64_t attempts = 0;
    std::string last_failure;
};

struct ClaimedCallback {
    JobId job;
    std::string url;
    /// Counting this one.
    std::int64_t attempts = 0;
};

/// Safe across threads.
class CallbackStore {
public:
    explicit CallbackStore(Database& database) : database_(database) {}

    std::optional<CallbackState> state_of(const Summary& submission);
    std::size_t count_owed();

    /// Takes one that is due. Unless it is settled, it is due again after `lease`.
    std::optional<ClaimedCallback> claim(const std::string& origin, Duration lease);
    /// These change nothing if a later result has made the callback due anew.
    void mark_delivered(const JobId& job);
    /// With no `pause`, it is given up.
    void mark_failed(const JobId& job, const std::string& failure, std::optional<Duration> pause);

private:
    Database& database_;
};

}  // namespace judge::service
