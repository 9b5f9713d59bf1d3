// How the formats write their statements, for whoever shows or exports them.
#pragma once

#include <functional>

#include "package/icpc/constants.hpp"

namespace judge::package {

/// From a language's English name, by which Polygon and task-maker name files, to its code.
const std::map<std::string, std::string>& language_codes();
/// Empty if the name is not known.
std::string code_of_language(std::string_view name);

/// The argument of `\problemname`, or nothing.
std::string name_in_latex(std::string_view text);

/// Fills in `{{name}}`, and LaTeX's `\constant{name}`.
Bytes statement_with_constants(const Bytes& text, const Constants& constants);

/// A statement in LaTeX, without the tutorial. `section` gives the text of one such as `legend`.
std::string join_polygon_sections(const std::string& title,
                                  const std::function<std::string(const std::string&)>& section);

}  // namespace judge::package
