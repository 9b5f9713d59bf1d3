#include "base/encoding.hpp"
#include "base/error.hpp"
#include "check/compare.hpp"

namespace judge::check {

CompareOptions parse_compare_options(const Strings& arguments, const std::string& origin) {
    const Strings known{"case_sensitive",
                        "case_insensitive",
                        "space_change_sensitive",
                        "float_tolerance",
                        "float_absolute_tolerance",
                        "float_relative_tolerance",
                        "by_line",
                        "white_diff"};
    CompareOptions options;
    for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
        const std::string& flag = *argument;
        if (!has(known, flag)) {
            throw InputError(origin, "the default checker has no argument '" + flag + "'",
                             suggest(flag, known, "Use any of: " + join(known, ", ")));
        }
        if (flag.starts_with("case_")) options.case_sensitive = flag == "case_sensitive";
        options.space_change_sensitive |= flag == "space_change_sensitive";
        options.by_line |= flag == "by_line";
        options.white_diff |= flag == "white_diff";
        if (!flag.starts_with("float_")) continue;

        const auto tolerance =
            ++argument == arguments.end() ? std::nullopt : parse_number(*argument);
        if (!tolerance || *tolerance < 0) {
            throw InputError(
                origin,
                flag + " is not followed by a tolerance" +
                    (argument == arguments.end() ? ""
                                                 : ", but by '" + shorten(*argument, 40) + "'"),
                "Write it as '" + flag + " 1e-6'");
        }
        if (flag != "float_relative_tolerance") options.absolute_tolerance = tolerance;
        if (flag != "float_absolute_tolerance") options.relative_tolerance = tolerance;
    }
    return options;
}

CompareOptions compare_options_for(const Problem& problem, const Strings& arguments,
                                   const std::string& origin) {
    Strings all{problem.case_sensitive ? "case_sensitive" : "case_insensitive"};
    append(all, arguments);
    return parse_compare_options(all, origin);
}

}  // namespace judge::check
