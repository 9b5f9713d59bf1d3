// A test's result as the fields of a record in the cache.
#pragma once

#include "model/verdict.hpp"

namespace judge::verify {

/// A solver's result, and the times after which it would have been stopped.
struct SolverRun {
    TestResult result;
    Duration allowed_cpu{};
    Duration allowed_wall{};
};

Strings as_fields(const TestResult& result);
Strings run_as_fields(const SolverRun& run);

/// The fields must have been written by this build.
TestResult from_fields(const Strings& fields);
SolverRun run_from_fields(const Strings& fields);

}  // namespace judge::verify
