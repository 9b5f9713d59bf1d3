// The bounded parts of a test's files and outputs that its result carries.
#pragma once

#include "exec/command.hpp"
#include "model/verdict.hpp"

namespace judge::check {

/// The offsets at which an answer and an output are worth looking at.
struct FaultPlace {
    std::size_t answer = 0;
    std::size_t output = 0;
    /// The two differ just there.
    bool is_exact = true;
};

/// A short text whole, or else its start.
Excerpt excerpt_of(std::string_view text);
/// A short text whole, or else a few lines around `offset`. Marks the token there if `is_marked`.
Excerpt excerpt_around(std::string_view text, std::size_t offset, bool is_marked);
/// Sets the excerpts of the answer and the output.
void show_fault(std::string_view answer, std::string_view output, FaultPlace place,
                Excerpts& excerpts);

/// For a checker's rejection: the first difference on the line that its message starts by naming,
/// or else the first of all.
FaultPlace locate_fault(std::string_view message, std::string_view answer, std::string_view output);

/// The start and the end, where error messages are.
std::string excerpt_ends(std::string_view text, std::size_t bytes_of_each = kib);
/// The same of a program's standard error, with its author's names for its files.
std::string excerpt_errors(const exec::Outcome& outcome, std::size_t bytes_of_each = kib);

}  // namespace judge::check
