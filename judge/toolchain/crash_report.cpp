#include "toolchain/crash_report.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/encoding.hpp"
#include "base/units.hpp"

namespace judge::toolchain {
namespace {

/// Why the program ended, and the lines that may say where, innermost first.
struct RuntimeReport {
    std::string reason;
    Strings frames;
};

using LineAt = Strings::const_iterator;

// The program may have printed anything before its runtime spoke, so every search is from the end.
LineAt last_with(const Strings& lines, const Strings& signs) {
    const auto found = std::find_if(lines.rbegin(), lines.rend(), [&](const std::string& line) {
        return std::ranges::any_of(signs, [&](const std::string& sign) {
            return sign.starts_with('^') ? line.starts_with(sign.substr(1))
                                         : line.find(sign) != std::string::npos;
        });
    });
    return found == lines.rend() ? lines.end() : std::prev(found.base());
}

std::string text_after(const std::string& line, std::string_view start) {
    const std::size_t found = line.find(start);
    return found == std::string::npos ? line : line.substr(found + start.size());
}

std::string text_before(const std::string& line, std::string_view end) {
    return line.substr(0, line.find(end));
}

// What the C or C++ library says just before it aborts.
RuntimeReport read_abort(const Strings& lines, LineAt end) {
    constexpr std::ptrdiff_t most_lines_back = 5;
    const Strings last(end - std::min(end - lines.begin(), most_lines_back), end);
    const auto said = last_with(last, {": Assertion ", "terminate called"});
    if (said == last.end()) return {};
    if (said->find("terminate called") == std::string::npos)
        return {"Assertion " + text_after(*said, ": Assertion "), {*said}};
    const auto what = last_with(last, {"^  what():"});
    return {"uncaught " + text_before(text_after(*said, "instance of '"), "'") +
            (what == last.end() ? "" : ": " + std::string(trim(text_after(*what, "what():"))))};
}

RuntimeReport read_sanitizer(const Strings& lines) {
    const auto start = last_with(lines, {": runtime error: ", "==ERROR: "});
    if (start == lines.end()) return read_abort(lines, start);
    RuntimeReport report{text_after(text_after(*start, ": runtime error: "), "Sanitizer: ")};
    report.reason = text_before(text_before(report.reason, " on address"), " on unknown address");
    if (report.reason == "ABRT") {
        report = read_abort(lines, start);
        if (report.reason.empty()) report.reason = "the program aborted";
    }
    if (report.reason == "SEGV") report.reason = "segmentation fault";
    // An empty line ends the stack of the fault. Later ones are of where the memory came from.
    report.frames.insert(report.frames.end(), start, std::find(start, lines.end(), ""));
    return report;
}

RuntimeReport read_faulthandler(const Strings& lines) {
    const auto start = last_with(lines, {"Fatal Python error: "});
    if (start == lines.end()) return {};
    return {text_after(*start, "error: "), {start, lines.end()}};
}

RuntimeReport read_python(const Strings& lines) {
    const auto start = last_with(lines, {"Traceback (most recent call last):"});
    if (start == lines.end()) return {};
    const auto end = std::find_if(start + 1, lines.end(),
                                  [](const std::string& line) { return !line.starts_with(' '); });
    RuntimeReport report{end == lines.end() ? "" : *end};
    std::copy_if(std::make_reverse_iterator(end), std::make_reverse_iterator(start),
                 std::back_inserter(report.frames),
                 [](const std::string& line) { return line.starts_with("  File "); });
    return report;
}

RuntimeReport read_jvm(const Strings& lines) {
    const auto start = last_with(lines, {"Exception in thread \""});
    if (start == lines.end()) return {};
    // The first cause is the last to be printed. The frames that it leaves out are those above.
    RuntimeReport report;
    std::vector<Strings> stacks;
    for (auto line = start; line != lines.end(); ++line) {
        if (line == start || line->starts_with("Caused by: ")) {
            report.reason = text_after(*line, line == start ? "\" " : "Caused by: ");
            stacks.emplace_back();
        } else if (line->starts_with("\tat ") && line->find('/') == std::string::npos) {
            // A slash follows the name of one of the JVM's own modules.
            stacks.back().push_back(*line);
        }
    }
    for (const Strings& stack : std::views::reverse(stacks)) append(report.frames, stack);
    return report;
}

RuntimeReport read_rust(const Strings& lines) {
    const auto start = last_with(lines, {" panicked at "});
    if (start == lines.end()) return {};
    // Before 1.73, the message stood on this same line, in quotes.
    const std::string rest = text_after(*start, " panicked at ");
    const std::string reason = rest.starts_with('\'')     ? rest.substr(1, rest.rfind("', ") - 1)
                               : start + 1 != lines.end() ? start[1]
                                                          : "";
    return {reason, {start, lines.end()}};
}

// Node prints the place, the code there, a line of carets, and then what was thrown.
RuntimeReport read_node(const Strings& lines) {
    const auto is_carets = [](const std::string& line) {
        return line.ends_with('^') && line.find_first_not_of(" \t^") == std::string::npos;
    };
    const auto thrown = std::find_if(lines.rbegin(), lines.rend(), is_carets).base();
    if (thrown - lines.begin() < 3) return {};
    const auto reason =
        std::find_if(thrown, lines.end(), [](const std::string& line) { return !line.empty(); });
    RuntimeReport report{reason == lines.end() ? "" : *reason, {thrown[-3]}};
    report.frames.insert(report.frames.end(), reason, lines.end());
    return report;
}

RuntimeReport read_go(const Strings& lines) {
    const auto start = last_with(lines, {"^panic: ", "^fatal error: "});
    if (start == lines.end()) return {};
    return {text_after(*start, ": "), {start, lines.end()}};
}

RuntimeReport read_pascal(const Strings& lines) {
    const auto start = last_with(lines, {"Runtime error ", "An unhandled exception occurred"});
    if (start == lines.end()) return {};
    const bool is_exception = start->find("Runtime") == std::string::npos;
    if (is_exception && start + 1 != lines.end()) return {start[1], {start, lines.end()}};
    const std::string error = "error " + text_before(text_after(*start, "error "), " at ");
    const std::map<std::string, std::string> meanings{
        {"error 106", "invalid number in the input"},
        {"error 200", "division by zero"},
        {"error 201", "range check failed"},
        {"error 202", "stack overflow"},
        {"error 207", "invalid floating-point operation"},
        {"error 215", "arithmetic overflow"},
        {"error 216", "invalid memory access"},
        {"error 227", "assertion failed"}};
    return {"run-time " + error + (meanings.contains(error) ? ": " + meanings.at(error) : ""),
            {start, lines.end()}};
}

// After any other ending than the runtime's own, a trace is of an error that the program survived.
RuntimeReport read_report(Traces traces, std::optional<int> exit_code, const Strings& lines) {
    if (traces == Traces::sanitizer && exit_code.value_or(1) == 1) return read_sanitizer(lines);
    if (traces == Traces::python && !exit_code) return read_faulthandler(lines);
    if (traces == Traces::python && exit_code == 1) return read_python(lines);
    // A thread's uncaught exception leaves the exit code at 0.
    if (traces == Traces::python && exit_code == 0 &&
        last_with(lines, {"^Exception in thread "}) != lines.end())
        return read_python(lines);
    if (traces == Traces::jvm && exit_code && *exit_code <= 1) return read_jvm(lines);
    if (traces == Traces::rust && exit_code == 101) return read_rust(lines);
    if (traces == Traces::node && exit_code == 1) return read_node(lines);
    if (traces == Traces::go && exit_code == 2) return read_go(lines);
    return traces == Traces::pascal && exit_code > 0 ? read_pascal(lines) : RuntimeReport();
}

}  // namespace

std::optional<Crash> find_crash(Traces traces, std::optional<int> exit_code,
                                std::string_view errors, const FileNames& names) {
    constexpr std::size_t longest_report_bytes = 256 * kib;
    errors.remove_prefix(errors.size() - std::min(errors.size(), longest_report_bytes));
    const RuntimeReport report = read_report(traces, exit_code, split(errors, '\n'));
    for (const std::string& frame : report.frames) {
        if (const auto place = names.place_in(frame))
            return Crash{place->file, place->line,
                         escape_line(shorten(names.restore(trim(report.reason)), 300))};
    }
    return std::nullopt;
}

}  // namespace judge::toolchain
