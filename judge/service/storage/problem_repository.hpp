// The problems that a server offers, and the snapshot of each as it now stands.
#pragma once

#include <mutex>

#include "base/units.hpp"
#include "package/catalogue.hpp"
#include "prepare/load.hpp"
#include "service/storage/snapshot.hpp"

namespace judge::service {

/// Safe across threads.
class ProblemRepository {
public:
    /// With no folder: `./problems`, then the bundled ones.
    ProblemRepository(fs::path folder, prepare::Overrides overrides, const cache::Cache& cache);

    const prepare::Overrides& overrides() const { return overrides_; }
    Strings ids();
    /// The id as the problem spells it. Throws an InputError if there is no such problem.
    std::string require(const std::string& id);
    /// Has every change made before `since_ms`, and all but the last second's. Throws if the
    /// problem cannot be copied.
    std::shared_ptr<const Snapshot> snapshot_of(
        const std::string& id, std::int64_t since_ms, const BeforeWaiting& before_waiting = [] {});
    /// A file of a current snapshot, or of the one before.
    std::optional<Bytes> file(const std::string& hash);

private:
    struct Slot {
        /// Held while the problem is looked at, which must not hold up the others.
        std::timed_mutex looking;
        std::int64_t looked_at = 0;
        std::string stamp;
        /// These two change under both mutexes.
        std::shared_ptr<const Snapshot> current;
        std::shared_ptr<const Snapshot> previous;
    };

    package::Catalogue read_catalogue() const;
    package::Catalogue read_catalogue_again() const;
    package::Catalogue::Item locate(const std::string& id);

    fs::path folder_;
    prepare::Overrides overrides_;
    const cache::Cache& cache_;
    std::mutex mutex_;
    package::Catalogue catalogue_;
    Clock::time_point catalogued_at_ = Clock::now();
    std::map<std::string, Slot> slots_;
};

}  // namespace judge::service
