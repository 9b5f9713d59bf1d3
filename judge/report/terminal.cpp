#include "report/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "model/json.hpp"
#include "report/phrases.hpp"
#include "report/table.hpp"

namespace judge::report {
namespace {

std::string metrics_text(const CheckResult& result) {
    return escape_line(join(list_metrics(result.metrics), " "));
}

std::string notes_for(const TestResult& test) {
    Strings notes{test.score ? "score " + format_number(*test.score) : "",
                  shorten(first_line(test.message.jury), 100), metrics_text(test)};
    std::erase(notes, "");
    return join(notes, "  ");
}

std::string test_table(const std::vector<TestResult>& tests, bool colour) {
    const auto was_run = [](const TestResult& test) { return test.status != Status::skip; };
    if (std::none_of(tests.begin(), tests.end(), was_run)) return "";
    Table table("llrrl");
    table.add({"test", "verdict", "time", "memory"});
    for (auto test = tests.begin(); test != tests.end(); ++test) {
        if (was_run(*test)) {
            table.add({test->name, painted(test->status, colour), time_text(test->time),
                       memory_text(test->memory_bytes), notes_for(*test)});
            continue;
        }
        const auto more = std::find_if(test, tests.end(), was_run) - test - 1;
        table.add({test->name, painted(Status::skip, colour), "", "",
                   more == 0 ? "" : fmt::format("and the next {}", more)});
        test += more;
    }
    return table.text() + "\n";
}

std::string group_table(const Verdict& verdict, bool colour) {
    if (!verdict.score || verdict.groups.empty() || verdict.status == Status::ce) return "";
    Table table("llr");
    table.add({"group", "verdict", "score"});
    for (const GroupResult& group : verdict.groups) {
        table.add(
            {group.name, painted(group.status, colour), score_text(group.score, group.max_score)});
    }
    return table.text() + "\n";
}

std::string quoted(const std::string& title, const std::string& text, std::size_t most_lines) {
    if (text.empty()) return "";
    const Strings lines = split(text, '\n');
    std::string block = title + ":\n";
    for (std::size_t line = 0; line < std::min(lines.size(), most_lines); ++line) {
        block += "  | " + lines[line] + "\n";
    }
    return block + (lines.size() > most_lines ? "  | ...\n\n" : "\n");
}

std::string failure_details(const Verdict& verdict) {
    constexpr std::size_t excerpt_lines = 6;
    constexpr std::size_t message_lines = 60;
    if (verdict.status == Status::ce)
        return quoted("compiler", verdict.compile.output, message_lines);
    for (const TestResult& test : verdict.tests) {
        if (!test.excerpts) continue;
        const auto excerpt = [&test](const char* kind, const Excerpt& part) {
            return quoted(fmt::format("{} for {}, from line {}", kind, test.name, part.line),
                          part.text, excerpt_lines);
        };
        std::string errors = quoted("stderr", test.excerpts->errors, message_lines);
        if (test.status != Status::wa) return errors;
        return excerpt("output", test.excerpts->output) + excerpt("answer", test.excerpts->answer) +
               errors;
    }
    return "";
}

std::string heading(const Verdict& verdict) {
    return fmt::format(
        "{} on {} ({})\nlimits: {}{}, {}, {} of output; sandbox: {}, {}\n\n", verdict.submission,
        verdict.problem, verdict.language, seconds_text(verdict.limits.time),
        verdict.limits.time_is_derived ? " (derived)" : "", size_text(verdict.limits.memory_bytes),
        size_text(verdict.limits.output_bytes), verdict.isolation.sandbox,
        verdict.isolation.resources);
}

std::string conclusion(const Verdict& verdict, bool colour) {
    const std::string summary =
        fmt::format("{}, at most {} and {}", counted(verdict.tests.size(), "test"),
                    time_text(verdict.slowest_time()), memory_text(verdict.largest_memory_bytes()));
    const std::string score = score_text(verdict.score, verdict.max_score);
    return fmt::format("{}  {}{}\n", painted(verdict.status, colour),
                       score.empty() ? "" : "score " + score + "  ",
                       verdict.message.empty() ? summary : verdict.message.jury);
}

}  // namespace

std::string as_text(const Verdict& verdict, bool colour) {
    std::string warnings;
    for (const std::string& warning : verdict.warnings)
        warnings += painted("warning", "1;33", colour) + ": " + warning + "\n";
    return heading(verdict) + test_table(verdict.tests, colour) + failure_details(verdict) +
           group_table(verdict, colour) + warnings + conclusion(verdict, colour);
}

std::string as_text(const CheckResult& result, bool colour) {
    Strings parts{painted(result.status, colour), result.message.jury, metrics_text(result)};
    if (result.score) parts.push_back("score " + format_number(*result.score));
    std::erase(parts, "");
    return join(parts, "  ") + "\n";
}

std::string as_text(const HostReport& report) {
    Table facts("ll");
    facts.add({"sandbox", report.isolation.sandbox});
    facts.add({"resources", report.isolation.resources});
    facts.add({"cores", std::to_string(report.cores)});
    facts.add({"cache", report.cache});

    Table languages("lll");
    for (const LanguageReport& language : report.languages) {
        languages.add(
            {language.code, language.available ? "ok" : "missing",
             language.available ? language.path + "  " + language.version : language.remedy});
    }
    std::string text = facts.text() + "\n" + languages.text();
    for (const Advice& advice : report.advice) {
        text += fmt::format("\n{}: {}.\n  {}.\n", advice.subject, advice.cause, advice.remedy);
    }
    if (report.ok) return text;
    return text +
           "\nWithout a sandbox the judge refuses to grade, unless given --unsafe-no-sandbox.\n";
}

}  // namespace judge::report
