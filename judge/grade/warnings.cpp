#include "grade/warnings.hpp"

#include "base/encoding.hpp"

namespace judge::grade {
namespace {

// Every line of a batch repeats them, and a package can have one for each of its files.
void add_some(const Strings& more, Strings& warnings) {
    constexpr std::size_t most_shown = 20;
    for (std::size_t index = 0; index < std::min(more.size(), most_shown); ++index)
        warnings.push_back(escape_line(shorten(more[index], kib)));
    if (more.size() > most_shown)
        warnings.push_back("and " + std::to_string(more.size() - most_shown) + " more like these.");
}

Strings warnings_of_tests(const Verdict& verdict) {
    std::map<std::string, Strings> tests_with;
    for (const TestResult& test : verdict.tests) {
        for (const std::string& warning : test.warnings) tests_with[warning].push_back(test.name);
    }
    Strings warnings;
    for (const auto& [warning, tests] : tests_with)
        warnings.push_back(list_some(tests) + ": " + warning);
    return warnings;
}

}  // namespace

Strings gather_warnings(const Problem& problem, const Source& source, const Verdict& verdict) {
    Strings warnings;
    add_some(problem.warnings, warnings);
    add_some(problem.assumptions, warnings);
    add_some(source.warnings, warnings);
    add_some(verdict.warnings, warnings);
    if (!source.fallback_language.empty() && verdict.language == source.fallback_language) {
        add_some({source.name + ": is stated to be " + source.language + ", but was run as " +
                  verdict.language + "."},
                 warnings);
    }
    add_some(warnings_of_tests(verdict), warnings);
    return warnings;
}

}  // namespace judge::grade
