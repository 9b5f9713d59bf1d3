// The problems that this host has prepared, each from one snapshot.
#pragma once

#include <condition_variable>
#include <set>

#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"
#include "service/storage/snapshot.hpp"

namespace judge::service {

/// Safe across threads. A problem that is ready never waits for another.
class PreparedProblems {
public:
    /// `hidden` is what no submission may see, besides the cache.
    PreparedProblems(grade::Context& context, std::vector<fs::path> hidden,
                     std::size_t most_at_once)
        : context_(context), hidden_(std::move(hidden)), most_at_once_(most_at_once) {}

    /// Calls `before_waiting` if the problem is not ready. Throws where another try, or another
    /// host, may do better.
    grade::Prepared obtain(const std::string& id, const std::shared_ptr<const Snapshot>& snapshot,
                           const BeforeWaiting& before_waiting);
    void forget(const std::string& id);

private:
    struct Kept {
        std::string hash;
        grade::Prepared problem;
        Clock::time_point made_at;
    };

    grade::Prepared find(const std::string& id, const std::string& hash) const;
    void keep(const std::string& id, Kept kept);
    grade::Prepared make(const std::string& id, const std::shared_ptr<const Snapshot>& snapshot);

    grade::Context& context_;
    std::vector<fs::path> hidden_;
    std::size_t most_at_once_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::set<std::string> being_prepared_;
    std::map<std::string, Kept> kept_;
};

}  // namespace judge::service
