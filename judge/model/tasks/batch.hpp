// The submission reads an input and writes an output, which is checked afterwards.
#pragma once

#include <span>

#include "model/source.hpp"
#include "model/tasks/traits.hpp"

namespace judge {

struct BatchTask {
    static constexpr TaskTraits traits{
        .name = "batch", .judged_by = "the checker", .has_model_outputs = true};

    /// Files in the working folder that stand for the standard streams, if any do.
    std::string input_file;
    std::string output_file;

    Strings settings() const { return {"batch", input_file, output_file}; }
    static std::span<Source> programs() { return {}; }
};

}  // namespace judge
