// Submissions as the routes show them.
#pragma once

#include "model/json.hpp"
#include "service/storage/submission_store.hpp"

namespace judge::service {

Json summary_json(const Summary& summary);

/// With `result` and `history`. Unless `show_secret_tests` is set, they keep nothing that a program
/// or a checker said about a secret test.
Json submission_json(const Summary& summary, const std::vector<StoredResult>& results,
                     bool show_secret_tests);

}  // namespace judge::service
