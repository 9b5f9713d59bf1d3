// The submissions of a batch, wherever they come from.
#pragma once

#include <functional>

#include "model/results.hpp"
#include "package/inline_tests.hpp"

namespace judge::batch {

struct Entry {
    std::string id;
    /// The manifest gave a number, and gets one back.
    bool id_is_number = false;
    std::string author;
    Tags tags;
    /// Empty if the tests come with it, or the command names the problem.
    std::string problem;
    /// Why it cannot be graded, if that is known already.
    std::string error;
    /// Throws an InputError.
    std::function<Source()> read_source;
    package::InlineTests given;
    package::InlineSettings settings;
};

class Entries {
public:
    virtual ~Entries() = default;
    virtual std::optional<Entry> next() = 0;
    virtual void rewind() = 0;
    /// Files that are nobody's submission, each with the reason.
    virtual Strings skipped() const { return {}; }
    /// What was guessed, or is unclear, about whose files these are and which of them count.
    virtual Strings warnings() const { return {}; }
};

}  // namespace judge::batch
