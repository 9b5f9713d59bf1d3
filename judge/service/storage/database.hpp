// Opens the service's database, making or migrating it.
#pragma once

#include "base/sqlite.hpp"

namespace judge::service {

struct Database {
    /// Keeps a second server out.
    Fd lock;
    Sqlite sql;
};

/// Throws an InputError for a folder that is in use, or a file that is not ours or is too new.
Database open_database(const fs::path& folder);

}  // namespace judge::service
