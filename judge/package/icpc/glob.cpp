#include "package/icpc/glob.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/error.hpp"

namespace judge::package {
namespace {

constexpr std::size_t most_alternatives = 10'000;
constexpr std::size_t longest_pattern_bytes = 2000;

}  // namespace

Glob::Glob(const std::string& pattern) {
    if (pattern.size() <= longest_pattern_bytes) expand(pattern);
    if (!alternatives_.empty() && alternatives_.size() <= most_alternatives) return;
    throw InputError("submissions.yaml: " + pattern.substr(0, 60), "this pattern is too large",
                     "Split it into several keys");
}

// Innermost braces first.
void Glob::expand(const std::string& pattern) {
    if (alternatives_.size() > most_alternatives) return;
    const std::size_t close = pattern.find('}');
    const std::size_t open = close == std::string::npos ? close : pattern.rfind('{', close);
    if (open == std::string::npos) {
        alternatives_.push_back(pattern.substr(0, pattern.find_last_not_of('/') + 1));
        return;
    }
    for (const std::string& choice : split(pattern.substr(open + 1, close - open - 1) + ",", ',')) {
        expand(pattern.substr(0, open).append(trim(choice)).append(pattern, close + 1));
    }
}

bool Glob::matches(const std::string& path) const {
    return std::any_of(
        alternatives_.begin(), alternatives_.end(), [&path](const std::string& pattern) {
            return ::fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
        });
}

}  // namespace judge::package
