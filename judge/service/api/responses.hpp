// Submissions and runs as the routes show them.
#pragma once

#include "model/json.hpp"
#include "service/api/backend.hpp"

namespace judge::service {

/// Such as `2026-01-31T12:00:00.000Z`. Null for 0.
Json iso_time(std::int64_t milliseconds);

Json summary_json(const Summary& summary, const Backend& backend);

/// With `result` and, for a submission, `history`. Unless the server shows secret tests, they keep
/// nothing that a program or a checker said about one.
Json whole_json(const Summary& summary, const Backend& backend);

}  // namespace judge::service
