// GitHub-flavoured Markdown around users' text, which must stay text.
#pragma once

#include "report/explanation.hpp"

namespace judge::report::markdown {

/// On one line, and cut if it is long.
std::string plain(std::string_view whole);
/// Its cells are Markdown already. Empty if there are no rows, and cut if there are very many.
std::string table(const Strings& header, const std::vector<Strings>& rows);
/// The title, and the lines as code.
std::string fenced(const TextBlock& block);

}  // namespace judge::report::markdown
