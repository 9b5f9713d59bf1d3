#include "report/strength_text.hpp"

#include "base/encoding.hpp"
#include "report/phrases.hpp"

namespace judge::report {
namespace {

std::string change_lines(const LineChange& change, bool colour) {
    return "  " + painted("- " + change.before, "31", colour) + "\n  " +
           painted("+ " + change.after, "32", colour) + "\n";
}

}  // namespace

std::string length_text(std::uint64_t bytes) {
    return bytes < kib ? counted(bytes, "byte") : size_text(bytes);
}

std::string start_of_input(std::string_view input, bool has_more) {
    constexpr std::size_t most_lines = 12;
    const Strings lines = split(input.substr(0, 4 * kib), '\n');
    std::string block;
    for (std::size_t line = 0; line < std::min(lines.size(), most_lines); ++line)
        block += "  | " + escape_line(shorten(lines[line], 100)) + "\n";
    return block +
           (has_more || lines.size() > most_lines || input.size() > 4 * kib ? "  | ...\n" : "");
}

Strings describe(const Strength& strength) {
    Strings sentences;
    std::size_t reached = 0;
    for (const Bound& bound : strength.bounds)
        reached += (bound.least.is_reached ? 1 : 0) + (bound.greatest.is_reached ? 1 : 0);
    if (!strength.bounds.empty()) {
        sentences.push_back("The tests reach " + std::to_string(reached) + " of " +
                            counted(2 * strength.bounds.size(), "bound") + ".");
    }
    if (strength.made() > 0) {
        sentences.push_back("The tests kill " + std::to_string(strength.killed) + " of " +
                            counted(strength.made(), "mutant") + ".");
        if (strength.killed < strength.made()) {
            sentences.back() += " Survivors: " + std::to_string(strength.proven) +
                                " proven wrong, " + std::to_string(strength.unproven.size()) +
                                " unproven.";
        }
    }
    if (strength.inputs > 0)
        sentences.push_back("The search tried " + counted(strength.inputs, "valid input") + ".");
    for (const std::string& text : strength.not_reached)
        sentences.push_back("Not measured: " + text + ".");
    if (strength.cached)
        sentences.emplace_back(
            "This measurement is from the cache. --no-cache, --seed or other --seconds make a new "
            "one.");
    return sentences;
}

std::string as_text(const Witness& witness, bool colour) {
    return (witness.change ? change_lines(*witness.change, colour) : "") + "  the input, of " +
           length_text(witness.input_bytes) + ":\n" +
           start_of_input(witness.input, witness.input.size() < witness.input_bytes) +
           "  to reproduce: " + witness.command + "\n";
}

std::string unproven_text(const Strength& strength, bool colour) {
    std::string text;
    for (const LineChange& change : strength.unproven) {
        text += "unproven " + change.solver + ":" + std::to_string(change.line) + ": " +
                change.mistake + "\n" + change_lines(change, colour);
    }
    return text;
}

}  // namespace judge::report
