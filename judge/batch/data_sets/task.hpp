// One task of a data set of code generation: HumanEval, HumanEval+, MBPP or MultiPL-E.
#pragma once

#include "package/inline_tests.hpp"

namespace judge::batch {

struct DataSetLimits {
    Duration time{};
    std::uint64_t memory_bytes = 0;
};

struct DataSetTask {
    std::string id;
    std::string language = "python3";
    /// What a completion continues. Empty where it is a whole program.
    std::string prompt;
    package::InlineTests for_completion;
    /// For a solution that stands without the prompt.
    package::InlineTests for_solution;
    /// The tests close the function, and in Java the class, that a completion leaves open.
    bool closes_completion = false;
    DataSetLimits limits;
};

/// `task_id`, or MultiPL-E's `name`. Empty if there is neither.
std::string task_id_in(const JsonValue& record);

/// Tells the data set by the record's keys. Throws an InputError.
DataSetTask read_task(const JsonValue& record);

/// A solution as `for_solution` expects it.
std::string fitted_solution(const DataSetTask& task, std::string solution);

}  // namespace judge::batch
