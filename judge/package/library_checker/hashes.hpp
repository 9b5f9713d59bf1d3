// A Library Checker problem's hash.json, which holds the SHA-256 of each NAME.in and NAME.out.
#pragma once

#include "model/problem.hpp"

namespace judge::package::library_checker {

/// Pins each test's recipe. Warns of a file that has no hash, and of a hash that has no test.
void pin_tests(const fs::path& hash_file, Problem& problem);

}  // namespace judge::package::library_checker
