#include "cli/options.hpp"

#include "base/error.hpp"
#include "base/shell.hpp"
#include "package/names.hpp"

namespace judge::cli {
namespace {

Protocol protocol_named(const std::string& name) {
    for (std::size_t index = 0; index < protocol_names.size(); ++index) {
        if (to_lower(name) == protocol_names.at(index)) return static_cast<Protocol>(index);
    }
    throw InputError("--checker-protocol", "'" + name + "' is unknown",
                     suggest(name, {protocol_names.begin(), protocol_names.end()},
                             "Use icpc, testlib, cms or hustoj"));
}

void add_substitute(const std::string& text, prepare::Overrides& overrides) {
    const Strings sides = split(text, '=');
    if (sides.size() != 2 || trim(sides.front()).empty())
        throw InputError("--use", "'" + text + "' is not FROM=TO", "Write it like python3=pypy3");
    const toolchain::LanguageTable table;
    const std::string from = table.find(std::string(trim(sides.front()))).code;
    const std::string to = table.find(std::string(trim(sides.back()))).code;
    if (overrides.substitutes.try_emplace(from, to).first->second != to)
        throw InputError("--use", "gives two languages for " + from, "Keep one of them");
}

std::string file_name(const char* flag, const std::string& name) {
    if (package::is_plain_file_name(name)) return name;
    throw InputError(flag, "'" + name + "' is not a plain file name",
                     "Give the name that the program opens, such as input.txt");
}

}  // namespace

void OutputOptions::declare(Syntax& syntax) {
    syntax.flag("--json", "Print one JSON document", json);
    syntax.flag("-v,--verbose", "Log each step", verbose);
    syntax.flag("-q,--quiet", "Log only errors", quiet);
}

void WorkerOptions::declare(Syntax& syntax) {
    syntax.count("-j,--jobs", "Programs to run at once (default: the usable cores)", {1, 1024},
                 jobs);
    syntax.flag("--unsafe-no-sandbox", "Run programs unconfined, with all of your own rights",
                unsafe_no_sandbox);
}

void declare_problem(Syntax& syntax, std::string& problem) {
    syntax.argument("PROBLEM", "A path, an id under ./problems, or a bundled id", problem);
}

void declare_input(Syntax& syntax, const std::string& help, std::string& input) {
    syntax.text("--input", "FILE", help, [&input](const std::string& path) {
        if (path.empty()) throw InputError("--input", "is empty", "Name a file");
        input = path;
    });
}

void declare_debug(Syntax& syntax, bool& debug) {
    syntax.flag("--debug", "Add run-time checks, so that a crash names its line", debug);
}

void declare_limits(Syntax& syntax, prepare::Overrides& overrides) {
    syntax.number("--time-limit", "SECONDS", "CPU time for each test",
                  {least_seconds, most_seconds},
                  [&overrides](double seconds) { overrides.time = from_seconds(seconds); });
    syntax.number("--memory-limit", "MIB", "Memory for each test", {1, most_mib},
                  [&overrides](double size) { overrides.memory_bytes = from_mib(size); });
    syntax.number("--output-limit", "MIB", "Output for each test, stderr and files included",
                  {0.001, most_mib},
                  [&overrides](double size) { overrides.output_bytes = from_mib(size); });
}

void declare_checker(Syntax& syntax, prepare::Overrides& overrides) {
    syntax.text("--checker", "FILE", "A checker's source, in place of the problem's",
                [&overrides](const std::string& path) { overrides.checker = path; });
    syntax.text(
        "--checker-protocol", "icpc|testlib|cms|hustoj", "How the checker is called",
        [&overrides](const std::string& name) { overrides.protocol = protocol_named(name); });
    declare_checker_arguments(syntax, overrides);
}

void declare_checker_arguments(Syntax& syntax, prepare::Overrides& overrides) {
    syntax.text(
        "--checker-args", "TEXT", "The checker's arguments: \"float_tolerance 1e-6\"",
        [&overrides](const std::string& text) { overrides.checker_arguments = split_words(text); });
}

void declare_reading(Syntax& syntax, prepare::Overrides& overrides) {
    syntax.each_text("--include", "DIR", "More headers for the jury's programs, such as testlib.h",
                     [&overrides](const std::string& folder) {
                         std::error_code ignored;
                         if (!fs::is_directory(folder, ignored))
                             throw InputError("--include", "'" + folder + "' is not a folder",
                                              "Name the folder that holds the headers");
                         overrides.include_folders.emplace_back(folder);
                     });
    syntax.flag("--raw-tests", "Give tests byte for byte", overrides.raw_tests);
    syntax.flag("--plain", "Grade the stored tests, ignoring another judge's settings",
                overrides.plain);
}

void declare_running(Syntax& syntax, prepare::Overrides& overrides) {
    syntax.each_text("--use", "FROM=TO", "Grade one language as another: python3=pypy3",
                     [&overrides](const std::string& text) { add_substitute(text, overrides); });
    syntax.text("--input-file", "NAME", "The submission reads this file, not stdin",
                [&overrides](const std::string& name) {
                    overrides.input_file = file_name("--input-file", name);
                });
    syntax.text("--output-file", "NAME", "The submission writes this file, not stdout",
                [&overrides](const std::string& name) {
                    overrides.output_file = file_name("--output-file", name);
                });
}

void declare_warm_start(Syntax& syntax, prepare::Overrides& overrides) {
    syntax.flag("--warm-start", "Start Python once, and fork it for each test",
                overrides.warm_start);
}

void declare_scoring(Syntax& syntax, prepare::Overrides& overrides) {
    syntax.flag("--score-tests", "Share 100 points among a pass-fail problem's secret tests",
                overrides.score_tests);
}

void declare_grading(Syntax& syntax, prepare::Overrides& overrides) {
    declare_limits(syntax, overrides);
    declare_checker(syntax, overrides);
    declare_running(syntax, overrides);
    declare_warm_start(syntax, overrides);
    declare_reading(syntax, overrides);
    declare_scoring(syntax, overrides);
}

Strings as_options(const prepare::Overrides& overrides) {
    const auto in_mib = [](std::uint64_t bytes) {
        return format_number(static_cast<double>(bytes) / mib);
    };
    Strings words;
    if (overrides.time) append(words, {"--time-limit", format_number(to_seconds(*overrides.time))});
    if (overrides.memory_bytes) append(words, {"--memory-limit", in_mib(*overrides.memory_bytes)});
    if (overrides.output_bytes) append(words, {"--output-limit", in_mib(*overrides.output_bytes)});
    if (overrides.checker) append(words, {"--checker", unlike_an_option(*overrides.checker)});
    if (overrides.protocol)
        append(words, {"--checker-protocol",
                       protocol_names.at(static_cast<std::size_t>(*overrides.protocol))});
    if (overrides.checker_arguments)
        append(words, {"--checker-args", join(*overrides.checker_arguments, " ")});
    for (const auto& [from, to] : overrides.substitutes) append(words, {"--use", from + "=" + to});
    if (overrides.input_file) words.push_back("--input-file=" + *overrides.input_file);
    if (overrides.output_file) words.push_back("--output-file=" + *overrides.output_file);
    for (const fs::path& folder : overrides.include_folders)
        append(words, {"--include", unlike_an_option(folder)});
    if (overrides.raw_tests) words.emplace_back("--raw-tests");
    if (overrides.plain) words.emplace_back("--plain");
    if (overrides.score_tests) words.emplace_back("--score-tests");
    if (overrides.warm_start) words.emplace_back("--warm-start");
    return words;
}

}  // namespace judge::cli
