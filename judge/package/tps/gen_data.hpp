// The tests of TPS's working layout, and the subtasks that they are in.
#pragma once

#include <set>

#include "package/olympiad/tests.hpp"

namespace judge::package {

struct TpsTests {
    struct Members {
        /// Where the subtask is opened.
        std::string place;
        std::set<std::size_t> tests;
    };

    TestScript script;
    std::map<std::string, Members> by_subtask;
};

/// From gen/data, or else from the stored tests and tests/mapping.
TpsTests read_tps_tests(const TaskFolder& folder, Problem& problem);

}  // namespace judge::package
