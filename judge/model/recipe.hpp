// How to make tests that a package does not hold.
#pragma once

#include <memory>
#include <optional>

#include "model/source.hpp"

namespace judge {

/// What a test of BAPCtools has beyond a generator. That may write `testcase.in`, `testcase.ans`
/// and `testcase.out`, but a file of the test, or a text here, wins over those.
struct TestRule {
    /// For `{seed}` in the arguments. Each attempt after a failed one adds 1.
    std::uint32_t seed = 0;
    int attempts = 1;
    std::optional<Bytes> input;
    std::optional<Bytes> answer;
    std::optional<Bytes> output;
    /// Who makes an answer that is neither given nor written. With `nothing`, it is empty.
    enum class Answer { solver, generator, nothing };
    Answer answer_from = Answer::solver;
    /// In place of Problem::answer_maker.
    std::shared_ptr<const Source> solver;
    /// The test is not complete without an output.
    bool makes_output = false;
    /// They win over any that the generator writes.
    bool has_settings = false;
};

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
    /// Of the pinned answer's tokens, which shows whether only its spacing has changed.
    std::string answer_tokens_sha256;
    std::optional<TestRule> rule;
};

/// Seeds fit a signed integer of 32 bits.
constexpr std::uint32_t seed_modulus = 1U << 31U;

/// The remainder of a hash in hexadecimal.
inline std::uint32_t seed_from(const std::string& hash) {
    return static_cast<std::uint32_t>(std::stoul(hash.substr(hash.size() - 8), nullptr, 16) %
                                      seed_modulus);
}

constexpr std::string_view seed_placeholder = "{seed}";
constexpr std::string_view size_placeholder = "{size}";

inline bool has_placeholder(const Strings& arguments, std::string_view placeholder) {
    return join(arguments, " ").find(placeholder) != std::string::npos;
}

/// A generator's command line for random inputs. `{seed}` and `{size}` are filled in for each.
struct StressRecipe {
    /// An index into Problem::generators.
    std::size_t generator = 0;
    Strings arguments;
    std::uint64_t least_size = 1;
    std::uint64_t most_size = 1;

    bool uses(std::string_view placeholder) const {
        return has_placeholder(arguments, placeholder);
    }
    Recipe with(std::uint64_t seed, std::uint64_t size) const {
        Recipe recipe{.generator = generator};
        for (const std::string& word : arguments) {
            recipe.arguments.push_back(
                replace_all(replace_all(word, seed_placeholder, std::to_string(seed)),
                            size_placeholder, std::to_string(size)));
        }
        return recipe;
    }
};

}  // namespace judge
