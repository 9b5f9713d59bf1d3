// Tells code from comments and literals, in C, C++, Java and their kin. Accepts any bytes.
#pragma once

#include <string>
#include <string_view>

namespace judge {

/// The length of the comment, literal or directive that starts the text, or 0.
std::size_t non_code_length(std::string_view text);

/// With blanks in their place, so that every offset and line stays. Directives stay too.
std::string without_comments_and_literals(std::string_view text);

}  // namespace judge
