// Mutates an answer in the ways that a careless checker overlooks.
#pragma once

#include "base/text.hpp"

namespace judge::verify {

/// A kind of mutation. A `valid_output` case of its name says that it does no harm in this problem.
struct MutationKind {
    const char* name;
    const char* description;
};

extern const MutationKind junk_mutation;
extern const MutationKind changed_token;

struct OutputMutation {
    const MutationKind* kind;
    std::string output;
    /// Where it is, such as "'7' on line 2 became '8'". May be empty.
    std::string detail;
};

/// Outputs that are wrong whatever the answer is, or nearly always: junk, a huge number, `nan`.
std::vector<OutputMutation> nonsense();
/// Junk, and mutations of the answer. No two are the same, and none has the answer's tokens.
std::vector<OutputMutation> mutations_of(std::string_view answer);

}  // namespace judge::verify
