// The submission is functions, and no program. A driver of ours loads it, and tests it.
#pragma once

#include <span>

#include "model/source.hpp"
#include "model/tasks/traits.hpp"

namespace judge {

/// Code that runs after the source, and passes by reaching its end. It is the one test's input too.
struct TestCodeTask {
    static constexpr TaskTraits traits{.name = "test-code",
                                       .judged_by = "the test code",
                                       .has_model_outputs = true,
                                       .has_driver = true};

    Bytes code;

    static Strings settings() { return {"test-code"}; }
    static std::span<Source> programs() { return {}; }
};

/// Each test calls one function. Its input is the arguments and its answer the result, as JSON.
struct CallsTask {
    static constexpr TaskTraits traits{.name = "calls",
                                       .judged_by = "the checker",
                                       .has_model_outputs = true,
                                       .has_driver = true,
                                       .shares_a_process = true};

    /// A plain identifier.
    std::string function;

    Strings settings() const { return {"calls", function}; }
    static std::span<Source> programs() { return {}; }
};

}  // namespace judge
