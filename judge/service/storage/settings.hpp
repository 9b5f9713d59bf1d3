// The server's grading options, as a file in each snapshot. So every worker grades by them, and a
// problem's hash covers them.
#pragma once

#include "prepare/load.hpp"
#include "service/storage/snapshot.hpp"

namespace judge::service {

constexpr const char* settings_file = "server/settings.json";

/// Empty if there is nothing to say.
std::string settings_text(const prepare::Overrides& overrides);
/// The problem, read with the options that its snapshot holds. Throws an InputError.
Problem problem_in(const Snapshot& snapshot);

}  // namespace judge::service
