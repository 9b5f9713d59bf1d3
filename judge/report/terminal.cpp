#include "report/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "model/json.hpp"
#include "report/explanation.hpp"
#include "report/phrases.hpp"
#include "report/table.hpp"

namespace judge::report {
namespace {

std::string metrics_text(const CheckResult& result) {
    return escape_line(join(list_metrics(result.metrics), " "));
}

std::string notes_for(const TestResult& test) {
    Strings notes{test.score ? "score " + score_text(test.score, test.max_score) : "",
                  shorten(first_line(test.message.jury), 100), metrics_text(test),
                  test.attempts > 1 ? fmt::format("(timed {} times)", test.attempts) : ""};
    std::erase(notes, "");
    return join(notes, "  ");
}

std::string painted_verdict(const TestResult& test, bool colour) {
    const bool is_partial = test.status == Status::ac && test.lost_points();
    return is_partial ? painted(name_of(test.status), "1;33", colour)
                      : painted(test.status, colour);
}

std::string test_table(const std::vector<TestResult>& tests, bool colour) {
    const auto was_run = [](const TestResult& test) { return test.status != Status::skip; };
    if (std::none_of(tests.begin(), tests.end(), was_run)) return "";
    Table table("llrrl");
    table.add({"test", "verdict", "time", "memory"});
    for (auto test = tests.begin(); test != tests.end(); ++test) {
        if (was_run(*test)) {
            table.add({test->name, painted_verdict(*test, colour), time_text(test->time),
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

std::string compiler_text(const Verdict& verdict) {
    if (verdict.status != Status::ce || verdict.compile.output.empty()) return "";
    return quoted(text_block("compiler", verdict.compile.output, 60));
}

const TestResult* crashed_test(const Verdict& verdict) {
    const TestResult* telling = verdict.telling_test();
    if (telling != nullptr && telling->crash) return telling;
    for (const TestResult& test : verdict.tests) {
        if (test.crash) return &test;
    }
    return nullptr;
}

std::string first_crash(const Verdict& verdict) {
    const TestResult* crashed = crashed_test(verdict);
    return crashed != nullptr ? quoted(explain_crash(*crashed)) : "";
}

std::string details_of(const Verdict& verdict, bool of_every_test) {
    const TestResult* telling = verdict.telling_test();
    const TestResult* crashed = crashed_test(verdict);
    std::string text;
    for (const TestResult& test : verdict.tests) {
        if (!of_every_test && &test != telling && &test != crashed) continue;
        for (const TextBlock& block : explain(test, of_every_test ? 40 : 10)) text += quoted(block);
    }
    return text;
}

std::string notes_on(const Verdict& verdict, bool colour) {
    std::string text;
    for (const std::string& warning : verdict.warnings)
        text += painted("warning", "1;33", colour) + ": " + warning + "\n";
    const TestResult* telling = verdict.telling_test();
    const bool is_unplaced = telling != nullptr && !telling->crash;
    if (verdict.status == Status::rte && is_unplaced && !verdict.debug)
        text += "hint: if it crashed, --debug names the file and the line\n";
    return text;
}

std::string heading(const Verdict& verdict) {
    const bool is_warm = std::ranges::any_of(verdict.tests, &TestResult::warm_start);
    return fmt::format(
        "{} on {} ({}{})\nlimits{}: {}{}, {}, {} of output; sandbox: {}, {}{}\n\n",
        verdict.submission, verdict.problem, verdict.language,
        verdict.entry_point.empty() ? "" : ", started in " + verdict.entry_point,
        verdict.debug ? ", widened for --debug" : "", seconds_text(verdict.limits.time),
        verdict.limits.time_is_derived ? " (derived)" : "", size_text(verdict.limits.memory_bytes),
        size_text(verdict.limits.output_bytes), verdict.isolation.sandbox,
        verdict.isolation.resources, is_warm ? ", warm start" : "");
}

std::string tests_text(const Verdict& verdict) {
    const std::size_t left_out = verdict.tests_left_out.value_or(0);
    return (left_out > 0 ? std::to_string(verdict.tests.size()) + " of " : "") +
           counted(verdict.tests.size() + left_out, "test");
}

std::string conclusion(const Verdict& verdict, bool colour) {
    const std::string summary =
        fmt::format("{}, at most {} and {}", tests_text(verdict), time_text(verdict.slowest_time()),
                    memory_text(verdict.largest_memory_bytes()));
    const std::string score = score_text(verdict.score, verdict.max_score);
    return fmt::format("{}  {}{}\n", painted(verdict.status, colour),
                       score.empty() ? "" : "score " + score + "  ",
                       verdict.message.empty() ? summary : verdict.message.jury);
}

}  // namespace

std::string as_text(const Verdict& verdict, bool colour, bool shows_every_test) {
    return heading(verdict) + first_crash(verdict) + test_table(verdict.tests, colour) +
           compiler_text(verdict) + details_of(verdict, shows_every_test) +
           group_table(verdict, colour) + notes_on(verdict, colour) + conclusion(verdict, colour);
}

std::string as_text(const ProgramRun& run, bool colour) {
    const Verdict& verdict = run.verdict;
    std::string notes = compiler_text(verdict) + first_crash(verdict) + notes_on(verdict, colour);
    if (verdict.status == Status::ac) return notes;
    return notes + painted(verdict.status, colour) + "  " + run.message() + "\n";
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
