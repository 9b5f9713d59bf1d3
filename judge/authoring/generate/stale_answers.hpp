// Finds stored answers whose inputs have changed since. They have no pins to tell.
#pragma once

#include "grade/context.hpp"
#include "model/problem.hpp"

namespace judge::authoring {

enum class Staleness {
    none,
    /// `judge generate` made it, from another input.
    made_for_another_input,
    /// Its input was saved later, and every accepted solver now fails on it. It may be handwritten.
    contradicted
};

/// One for each of the problem's tests.
std::vector<Staleness> find_stale_answers(const Problem& problem, grade::Context& context);

/// Records in the cache which input each of these tests' answers was made from.
void remember_answers(const std::vector<Test>& tests, const Problem& problem,
                      const cache::Cache& cache);

}  // namespace judge::authoring
