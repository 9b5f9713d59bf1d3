// Finds how far the validators let each field go, and makes inputs that go that far.
#pragma once

#include <functional>

#include "verify/strength/inputs/corpus.hpp"

namespace judge::verify {

using InputTest = std::function<bool(const Bytes& input)>;

/// Widens the ranges of the corpus's fields. A limit is not told apart from any other number of the
/// dictionary, so each is searched for by bisection. Gives valid inputs with a field at an end of
/// its range, and ones with as many fields there as could be had at once.
std::vector<Bytes> find_extremes(Corpus& corpus, const InputTest& is_valid,
                                 const std::function<bool()>& must_stop);

}  // namespace judge::verify
