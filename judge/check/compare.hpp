// The default checker: compares an output with the answer as the ICPC format's default output
// validator does.
#pragma once

#include "base/text.hpp"
#include "model/problem.hpp"
#include "model/verdict.hpp"

namespace judge::check {

struct CompareOptions {
    bool case_sensitive = false;
    bool space_change_sensitive = false;
    /// Spacing matters, but for blanks at the ends of lines and empty lines at the end.
    bool by_line = false;
    /// CMS's rule: of the spacing, only the line breaks between tokens matter.
    bool white_diff = false;
    std::optional<double> absolute_tolerance;
    std::optional<double> relative_tolerance;
};

/// Reads the format's arguments. `origin` names them in the InputError for a bad one.
CompareOptions parse_compare_options(const Strings& arguments, const std::string& origin);

/// The same, starting from the problem's own habit about letter case.
CompareOptions compare_options_for(const Problem& problem, const Strings& arguments,
                                   const std::string& origin);

bool within_tolerance(double expected, double found, const CompareOptions& options);

struct Difference {
    std::string message;
    std::size_t answer_offset = 0;
    std::size_t output_offset = 0;
};

/// The first difference that matters, if there is one.
std::optional<Difference> compare(std::string_view answer, std::string_view output,
                                  const CompareOptions& options);

}  // namespace judge::check
