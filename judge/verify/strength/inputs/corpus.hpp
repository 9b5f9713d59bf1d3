// The tests that new inputs are made from, and all that was learnt from them.
#pragma once

#include <set>

#include "base/bytes.hpp"
#include "verify/strength/inputs/format.hpp"

namespace judge::verify {

struct Corpus {
    InputFormat format;
    /// From the smallest to the largest. There is at least one.
    std::vector<Document> documents;
    /// How many of them are quick to edit and to run. At least one.
    std::size_t small = 1;
    /// Numbers that the jury's programs spell out, in order. Limits and special cases are among
    /// them.
    std::vector<Number> dictionary;
};

/// The indices of the inputs that are worth learning from, given their sizes, smallest first: the
/// small ones and a few large ones.
std::vector<std::size_t> choose_examples(const std::vector<std::uint64_t>& sizes);

/// `inputs` go from the smallest to the largest. There is at least one.
Corpus make_corpus(const std::vector<Bytes>& inputs, const std::set<Number>& numbers);

}  // namespace judge::verify
