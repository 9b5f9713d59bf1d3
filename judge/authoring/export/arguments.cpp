#include "authoring/export/arguments.hpp"

#include <algorithm>

#include "authoring/export/refusals.hpp"
#include "check/compare.hpp"
#include "prepare/validators.hpp"

namespace judge::authoring {
namespace {

// Without our own `case_insensitive`, and without the repeats that only the legacy format allows.
Strings in_standard_form(const check::CompareOptions& options) {
    Strings arguments;
    if (options.case_sensitive) arguments.emplace_back("case_sensitive");
    if (options.space_change_sensitive) arguments.emplace_back("space_change_sensitive");
    const auto add = [&arguments](const char* flag, std::optional<double> tolerance) {
        if (tolerance) append(arguments, {flag, format_number(*tolerance)});
    };
    if (options.absolute_tolerance == options.relative_tolerance) {
        add("float_tolerance", options.absolute_tolerance);
    } else {
        add("float_absolute_tolerance", options.absolute_tolerance);
        add("float_relative_tolerance", options.relative_tolerance);
    }
    return arguments;
}

}  // namespace

ArgumentKeys::ArgumentKeys(const Job& job) : job_(job) {
    const SelfTests& cases = job.problem.self_tests;
    for (const auto* tests : {&job.problem.tests, &cases.invalid_inputs, &cases.valid_outputs,
                              &cases.invalid_outputs}) {
        for (const Test& test : *tests) {
            for_submission_ |= !test.arguments.empty() && !job.legacy();
            for_checker_ |= !checker_arguments(test).empty() || !test.checker.empty();
            for_validators_ |= !test.validator_arguments.for_all.empty() ||
                               !test.validator_arguments.by_name.empty();
        }
    }
    for_validators_ &= !job.problem.validators.empty();
}

Strings ArgumentKeys::checker_arguments(const Test& test) const {
    if (!job_.problem.compares_by_default()) return test.checker_arguments;
    const auto options =
        check::compare_options_for(job_.problem, test.checker_arguments, test.name);
    if (options.by_line || options.white_diff)
        refuse(job_.problem, test.name, job_.version,
               options.by_line ? "the comparison by_line" : "the comparison white_diff",
               "Write an output validator");
    return in_standard_form(options);
}

std::string ArgumentKeys::as_flags(const Test& test, const Strings& arguments) const {
    std::string flags = join(arguments, " ");
    if (split_words(flags) == arguments) return flags;
    refuse(job_.problem, test.name, job_.version, "an argument that is empty or holds a space",
           use_other_version(job_.version));
}

void ArgumentKeys::add_for_checker(const Test& test, YamlMap& keys) const {
    const Strings arguments = checker_arguments(test);
    if (!job_.legacy()) {
        keys.texts("output_validator_args", arguments);
        return;
    }
    const std::string flags = as_flags(test, arguments);
    keys.text("output_validator_flags", flags);
    for (const Source& checker : job_.problem.checkers) {
        if (checker.name != test.checker || job_.problem.checkers.size() == 1) continue;
        job_.contents.note("data: problemtools cannot read a choice of output validator.");
        keys.map("output_validator_flags",
                 YamlMap().text("name", program_name(checker)).text("flags", flags));
    }
}

void ArgumentKeys::add_for_validators(const Test& test, YamlMap& keys) const {
    std::map<std::string, Strings> by_program;
    for (const InputValidator& validator : job_.problem.validators) {
        by_program[program_name(validator.source)] = prepare::stated_arguments(validator, test);
    }
    const Strings first = by_program.begin()->second;
    const bool shared = std::all_of(by_program.begin(), by_program.end(),
                                    [&first](const auto& entry) { return entry.second == first; });
    std::erase_if(by_program, [](const auto& entry) { return entry.second.empty(); });
    if (!job_.legacy()) {
        YamlMap named;
        for (const auto& [name, arguments] : by_program) named.texts(name, arguments);
        shared ? keys.texts("input_validator_args", first)
               : keys.map("input_validator_args", named);
    } else if (shared) {
        keys.text("input_validator_flags", as_flags(test, first));
    } else if (by_program.size() == 1) {
        const auto& [name, arguments] = *by_program.begin();
        job_.contents.note("data: problemtools cannot read flags for one input validator alone.");
        keys.map("input_validator_flags",
                 YamlMap().text("name", name).text("flags", as_flags(test, arguments)));
    } else {
        refuse(job_.problem, test.name, job_.version,
               "different arguments for several input validators", use_other_version(job_.version));
    }
}

void ArgumentKeys::add(const Test& test, YamlMap& keys) const {
    if (for_submission_) keys.texts("args", test.arguments);
    if (for_checker_) add_for_checker(test, keys);
    if (for_validators_) add_for_validators(test, keys);
}

bool ArgumentKeys::agree(const Test& left, const Test& right) const {
    YamlMap of_left;
    YamlMap of_right;
    add(left, of_left);
    add(right, of_right);
    return of_left.str() == of_right.str();
}

}  // namespace judge::authoring
