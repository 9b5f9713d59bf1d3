// What `--debug` needs beside the language's run-time checks.
#pragma once

#include "model/limits.hpp"

namespace judge::grade {

/// Room for the checks, which slow a program down and pad its memory.
Limits widened_for_debugging(Limits limits);

}  // namespace judge::grade
