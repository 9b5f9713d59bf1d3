// The server's grading options, as a file in each snapshot. So every worker grades by them, and a
// problem's hash covers them.
#pragma once

#include "prepare/load.hpp"

namespace judge::service {

constexpr const char* settings_file = "server/settings.json";

/// Empty if there is nothing to say.
std::string settings_text(const prepare::Overrides& overrides);
prepare::Overrides read_settings(const fs::path& snapshot_folder);

}  // namespace judge::service
