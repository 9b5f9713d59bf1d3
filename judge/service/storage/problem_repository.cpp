#include "service/storage/problem_repository.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/sqlite.hpp"
#include "base/stamp.hpp"
#include "service/storage/records.hpp"
#include "service/storage/settings.hpp"

namespace judge::service {
namespace {

std::string stamp_of_all(const package::Inventory& inventory) {
    std::string stamps;
    for (const auto& [name, path] : inventory.files)
        stamps.append(name).append("\n").append(stamp_of(path)).append("\n");
    return sha256(stamps);
}

}  // namespace

ProblemRepository::ProblemRepository(fs::path folder, prepare::Overrides overrides,
                                     const cache::Cache& cache)
    : folder_(std::move(folder)),
      overrides_(std::move(overrides)),
      cache_(cache),
      catalogue_(read_catalogue()) {}

package::Catalogue ProblemRepository::read_catalogue() const {
    return folder_.empty() ? package::Catalogue() : package::Catalogue(folder_);
}

// Once the server runs, a folder that is missing is no fault of the client's.
package::Catalogue ProblemRepository::read_catalogue_again() const try {
    return read_catalogue();
} catch (const InputError& error) {
    log::error(error.what());
    throw StorageError("the problems cannot be listed");
}

Strings ProblemRepository::ids() {
    return read_catalogue_again().ids();
}

package::Catalogue::Item ProblemRepository::locate(const std::string& id) {
    std::unique_lock lock(mutex_);
    std::error_code ignored;
    const auto* known = catalogue_.find(id);
    if (since(catalogued_at_) < std::chrono::seconds(1) && known != nullptr && known->id == id &&
        fs::exists(known->path, ignored))
        return catalogue_.require(id);
    lock.unlock();
    package::Catalogue fresh = read_catalogue_again();
    lock.lock();
    catalogue_ = std::move(fresh);
    catalogued_at_ = Clock::now();
    return catalogue_.require(id);
}

std::string ProblemRepository::require(const std::string& id) {
    return locate(id).id;
}

std::shared_ptr<const Snapshot> ProblemRepository::snapshot_of(
    const std::string& id, std::int64_t since_ms, const BeforeWaiting& before_waiting) {
    const package::Catalogue::Item item = locate(id);
    std::unique_lock lock(mutex_);
    Slot& slot = slots_[item.id];
    lock.unlock();

    // A look that takes longer than this is probably making a copy.
    std::unique_lock looking(slot.looking,
                             std::chrono::system_clock::now() + std::chrono::milliseconds(100));
    if (!looking) {
        before_waiting();
        looking.lock();
    }
    const std::int64_t now = now_ms();
    if (slot.current && !fs::exists(slot.current->problem)) {  // Someone has cleared the cache.
        slot.stamp.clear();
        slot.looked_at = 0;
    }
    if (slot.looked_at > std::max(since_ms, now - 1000) && slot.looked_at <= now)
        return slot.current;
    const auto take_inventory = [&] {
        return package::take_inventory(item.path, folder_,
                                       prepare::include_folders_for(overrides_));
    };
    const package::Inventory inventory = take_inventory();
    if (const std::string stamp = stamp_of_all(inventory); stamp != slot.stamp) {
        before_waiting();
        auto snapshot = std::make_shared<const Snapshot>(
            take_snapshot(inventory, settings_text(overrides_), cache_));
        if (stamp_of_all(take_inventory()) != stamp)
            throw JudgeError(for_anyone(id + " is being changed"));
        log::info(item.id + " has the hash " + snapshot->hash);
        slot.stamp = stamp;
        lock.lock();
        slot.previous = std::exchange(slot.current, std::move(snapshot));
    }
    slot.looked_at = now;
    return slot.current;
}

std::optional<Bytes> ProblemRepository::file(const std::string& hash) {
    const std::lock_guard lock(mutex_);
    for (const auto& [id, slot] : slots_) {
        for (const auto& snapshot : {slot.current, slot.previous}) {
            if (snapshot && snapshot->files.contains(hash))
                return read_file(snapshot->files.at(hash));
        }
    }
    return std::nullopt;
}

}  // namespace judge::service
