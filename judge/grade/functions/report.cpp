#include "grade/functions/report.hpp"

#include <map>

#include "base/encoding.hpp"

namespace judge::grade {

void DriverReport::read(std::string_view lines, std::string_view token) {
    static const std::map<std::string_view, End> ends{{"done", End::done},
                                                      {"assertion", End::assertion},
                                                      {"rejected", End::rejected},
                                                      {"raised", End::raised},
                                                      {"broken-test", End::broken_test}};
    for (const std::string& line : split(lines, '\n')) {
        if (!line.starts_with(token) || line.size() <= token.size()) continue;
        const std::string_view rest = std::string_view(line).substr(token.size() + 1);
        const std::string_view event = rest.substr(0, rest.find(' '));
        const std::string_view text = rest.substr(std::min(event.size() + 1, rest.size()));
        started = true;
        compiled = compiled || event == "compiled";
        if (event == "trace") trace.append(text).append("\n");
        if (event == "warning") warnings.push_back(escape_line(text));
        // A process that the source forked reports too, and any failure counts.
        if (!ends.contains(event) || (end != End::none && end != End::done)) continue;
        end = ends.at(event);
        detail = text;
    }
}

void apply_report(const DriverReport& report, TestResult& result) {
    result.source_compiled = report.compiled;
    append(result.warnings, report.warnings);
    if (result.status != Status::rte) return;
    if (!report.started && !result.signal) {
        result.status = Status::je;
        result.our_fault = true;
        result.message = for_anyone("the judge's driver did not start: ") + result.message;
    } else if (report.end == DriverReport::End::raised) {
        // The exit code is the driver's, and says nothing.
        result.exit_code.reset();
        result.message = for_anyone("the program raised an exception") +
                         about_test((result.crash ? " at " + result.crash->place() : "") + ": " +
                                    escape_line(shorten(report.detail, 300)));
    }
}

}  // namespace judge::grade
