// Checks what is posted beside a source, and makes the details that are stored with it.
#pragma once

#include "model/json.hpp"
#include "model/json_value.hpp"
#include "prepare/load.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::service {

/// These add to `details`, and throw an InputError for what is unusable.
/// Reads `filename`, `files` and `entry_point`, and gives `source`.
std::string read_posted_program(const JsonValue& body, const std::string& language,
                                const toolchain::LanguageTable& languages, Json& details,
                                Strings& warnings);
/// Reads `stdin` and the limits, and adds the server's options that bear on a run.
void read_posted_run(const JsonValue& body, const prepare::Overrides& overrides, Json& details,
                     Strings& warnings);

}  // namespace judge::service
