// Many small records in one entry of the cache, where a folder for each would cost more than the
// work that it saves.
#pragma once

#include <map>
#include <mutex>

#include "base/text.hpp"
#include "cache/cache.hpp"

namespace judge::cache {

/// Safe across threads. Of processes that save one of these at once, the last wins.
class RecordCache {
public:
    struct Record {
        Strings fields;
        /// An earlier process wrote it.
        bool inherited = false;
    };

    /// Unless `inherit` is set, it starts empty, and replaces the stored one when saved.
    RecordCache(const Cache& cache, std::string key, bool inherit);

    std::optional<Record> find(const std::string& name);
    void write(const std::string& name, Strings fields);
    /// Stores it if it has changed, dropping the unused records once there are thousands.
    void save();

private:
    struct Slot {
        Record record;
        bool used = false;
    };

    void read(std::string_view text);

    const Cache& cache_;
    std::string key_;
    std::mutex mutex_;
    std::map<std::string, Slot> slots_;
    bool changed_ = false;
};

}  // namespace judge::cache
