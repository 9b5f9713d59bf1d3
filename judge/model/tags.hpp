// What came with a submission of a batch, and comes back in its result.
#pragma once

#include <string>

namespace judge {

/// Any part may be empty.
struct Tags {
    /// The author's number in a learning system, or their login.
    std::string author_id;
    /// The learning system marked it as handed in late.
    bool late = false;
    /// The data set's task that it is a sample for.
    std::string task_id;
    /// A JSON object of the user's own.
    std::string meta;
};

}  // namespace judge
