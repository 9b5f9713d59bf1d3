// The service's database. One connection writes and others read, so no reader delays a post.
#pragma once

#include <condition_variable>
#include <mutex>

#include "base/sqlite.hpp"
#include "base/units.hpp"

namespace judge::service {

/// Both survive the death of the process. Only one is sure to survive a power cut.
enum class Durability { in_the_kernel, on_the_disk };

using SqlValues = std::vector<SqlValue>;
using SqlRows = std::vector<SqlRow>;

template <typename Item>
SqlValue or_null(const std::optional<Item>& item) {
    return item ? SqlValue(*item) : SqlValue();
}

/// Safe across threads. Every failure is a StorageError, and changes nothing.
class Database {
public:
    /// Makes or migrates it. Throws an InputError for a folder that is in use, or a file that is
    /// not ours or is too new.
    explicit Database(const fs::path& folder);

    /// For a few rows that an index finds.
    SqlRows read(const std::string& statement, const SqlValues& arguments = {});
    /// For statements that may read every row. They all see the database at one moment.
    void search(const std::function<void(Sqlite&)>& queries);
    void write(Durability durability, const std::function<void(Sqlite&)>& changes);
    SqlRows write_one(const std::string& statement, const SqlValues& arguments = {},
                      Durability durability = Durability::in_the_kernel);
    /// Calls `change` for each index below `count`, in transactions so short that posts pass.
    void write_each(std::size_t count, const std::function<void(Sqlite&, std::size_t)>& change);

    /// Why the last write failed, if that was within ten seconds. Otherwise empty.
    std::string write_failure();

private:
    struct Readers {
        std::size_t unopened = 4;
        std::vector<Sqlite> idle;
        std::condition_variable returned;
    };

    void use_reader(Readers& readers, const std::function<void(Sqlite&)>& use);
    void note_write(std::string failure);

    /// Keeps a second server out.
    Fd lock_;
    fs::path file_;
    std::mutex writing_;
    /// It is closed last, since the last connection empties the write-ahead log.
    Sqlite writer_;
    Durability durability_ = Durability::on_the_disk;

    std::mutex mutex_;
    Readers for_reading_;
    Readers for_searching_;
    std::string failure_;
    Clock::time_point failed_at_;
};

}  // namespace judge::service
