// Makes the mistakes that contestants make, one at a time, in a correct source.
#pragma once

#include <array>

#include "verify/strength/mutation/tokens.hpp"

namespace judge::verify {

enum class Mistake {
    narrow_type,
    short_array,
    comparison,
    off_by_one,
    start_value,
    min_for_max,
    no_modulus,
    no_reset,
    no_special_case,
    no_step
};
inline constexpr std::array mistake_names{"a narrower type",        "a size that is too small",
                                          "a wrong comparison",     "an off-by-one error",
                                          "a wrong start value",    "min and max swapped",
                                          "a dropped modulus",      "a dropped reset",
                                          "a dropped special case", "a dropped step"};

inline const char* name_of(Mistake mistake) {
    return mistake_names.at(static_cast<std::size_t>(mistake));
}

/// Offsets in a source.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool overlaps(const Span& other) const { return begin < other.end && other.begin < end; }
    bool operator==(const Span&) const = default;
};

/// A change within one line.
struct Mutant {
    /// What its `context` is to the code around it.
    enum class Role { statement, condition, value };

    Mistake mistake = Mistake::comparison;
    Span span;
    std::string replacement;
    /// The expression that holds the change, if a schema can switch to it. Otherwise `span`.
    Span context;
    std::optional<Role> role;
};

/// Those that affect the whole program come first. Strings and comments are left alone.
std::vector<Mutant> find_mutants(std::string_view source, Dialect dialect);

/// The changes must not overlap.
std::string with_changes(std::string_view source, std::vector<const Mutant*> mutants);

}  // namespace judge::verify
