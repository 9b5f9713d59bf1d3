// The database, and the three views of it.
#pragma once

#include "service/storage/callback_store.hpp"
#include "service/storage/job_store.hpp"
#include "service/storage/submission_store.hpp"

namespace judge::service {

struct Stores {
    explicit Stores(const fs::path& folder) : database(folder) {}

    Database database;
    SubmissionStore submissions{database};
    JobStore jobs{database};
    CallbackStore callbacks{database};
};

}  // namespace judge::service
