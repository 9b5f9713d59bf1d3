// Reads a plain folder of inputs and answers.
#pragma once

#include "package/read_options.hpp"

namespace judge::package {

Problem read_plain_folder(const ProblemFolder& folder, const ReadOptions& options);

}  // namespace judge::package
