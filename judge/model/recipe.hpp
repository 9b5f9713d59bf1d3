// How to make tests that a package does not hold.
#pragma once

#include <optional>

#include "base/text.hpp"

namespace judge {

/// A file that the package holds all the same is a saved copy: it serves, if it matches its pin.
struct Recipe {
    /// An index into Problem::generators; absent if only the answer is missing.
    std::optional<std::size_t> generator;
    Strings arguments;
    /// The file that the generator writes the input to. If empty, it prints it.
    std::string written_file;
    /// Empty if not pinned.
    std::string input_sha256;
    std::string answer_sha256;
    /// Put before and after what the generator prints.
    std::string header;
    std::string footer;
};

constexpr std::string_view seed_placeholder = "{seed}";
constexpr std::string_view size_placeholder = "{size}";

/// A generator's command line for random inputs. `{seed}` and `{size}` are filled in for each.
struct StressRecipe {
    /// An index into Problem::generators.
    std::size_t generator = 0;
    Strings arguments;
    std::uint64_t least_size = 1;
    std::uint64_t most_size = 1;

    bool uses(std::string_view placeholder) const {
        return join(arguments, " ").find(placeholder) != std::string::npos;
    }
};

}  // namespace judge
