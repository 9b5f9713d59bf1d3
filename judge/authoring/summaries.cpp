#include "authoring/summaries.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "model/json.hpp"
#include "report/phrases.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace judge::authoring {
namespace {

using report::counted;

const char* name_of(GeneratedTest::State state) {
    constexpr std::array names{"unchanged", "pinned", "changed", "answered", "renewed", "made"};
    return names.at(static_cast<std::size_t>(state));
}

std::string length_text(std::uint64_t bytes) {
    return bytes < kib ? counted(bytes, "byte") : size_text(bytes);
}

std::string start_of(std::string_view input) {
    constexpr std::size_t most_lines = 12;
    const Strings lines = split(input.substr(0, 4 * kib), '\n');
    std::string block;
    for (std::size_t line = 0; line < std::min(lines.size(), most_lines); ++line)
        block += "  | " + escape_line(shorten(lines[line], 100)) + "\n";
    return block + (lines.size() > most_lines || input.size() > 4 * kib ? "  | ...\n" : "");
}

}  // namespace

std::string as_text(const Generated& generated) {
    report::Table table("lrrl");
    table.add({"test", "input", "answer", "state"});
    for (const GeneratedTest& test : generated.tests) {
        table.add({escape_line(test.name), length_text(test.input_bytes),
                   length_text(test.answer_bytes), name_of(test.state)});
    }
    std::string text = table.text() + "\n";
    for (const std::string& path : generated.written) text += "wrote " + escape_line(path) + "\n";
    return text + (generated.written.empty() ? "Nothing has changed.\n" : "");
}

std::string as_json(const Generated& generated) {
    Json tests = Json::array();
    for (const GeneratedTest& test : generated.tests) {
        tests.push_back({{"name", test.name},
                         {"state", name_of(test.state)},
                         {"input_sha256", test.input_sha256},
                         {"answer_sha256", test.answer_sha256},
                         {"input_bytes", test.input_bytes},
                         {"answer_bytes", test.answer_bytes}});
    }
    return dump({{"schema", schema_version},
                 {"problem", generated.problem},
                 {"tests", std::move(tests)},
                 {"written", generated.written}}) +
           "\n";
}

std::string as_text(const StressResult& result, const Reproduction& reproduction, bool colour) {
    if (!result.failure) {
        return escape_line(result.submission) + " was accepted on " +
               counted(result.runs, "input") + ".\n" +
               (result.scores_ignored ? "Its scores were not looked at; --full-score does that.\n"
                                      : "");
    }
    const Failure& failure = *result.failure;
    std::string text = report::as_text(failure.verdict, colour);
    if (!failure.input) return text;
    if (failure.reference_score) {
        text += "It scores " + format_number(failure.verdict.tests.front().score.value()) +
                ", and the reference solver " + format_number(*failure.reference_score) + ".\n";
    }
    return text + "\nIt first failed on input " + std::to_string(result.runs) +
           ". The smallest failing input found, of " + length_text(failure.input->view().size()) +
           ", is in " + escape_line(reproduction.input_path) + ":\n" +
           start_of(failure.input->view()) + "\nTo reproduce:\n  " + reproduction.command + "\n";
}

std::string as_json(const StressResult& result, const Reproduction& reproduction) {
    Json found;
    if (const auto& failure = result.failure) {
        if (failure->input) {
            found = {{"input", reproduction.input_path},
                     {"input_bytes", failure->input->view().size()},
                     {"generator", failure->generator},
                     {"command", reproduction.command},
                     {"reference_score", json_number(failure->reference_score)}};
        }
        found["result"] = json_of(failure->verdict);
    }
    return dump({{"schema", schema_version},
                 {"problem", result.problem},
                 {"submission", result.submission},
                 {"ok", !result.failure},
                 {"runs", result.runs},
                 {"failure", std::move(found)}}) +
           "\n";
}

std::string as_json(const Exported& exported, const std::string& problem, Version version,
                    const std::string& file) {
    return dump({{"schema", schema_version},
                 {"problem", problem},
                 {"format", name_of(version)},
                 {"file", file},
                 {"tests", exported.tests},
                 {"solvers", exported.solvers},
                 {"notes", exported.notes}}) +
           "\n";
}

std::string starter_json(const std::string& problem, const Strings& folders) {
    return dump({{"schema", schema_version}, {"problem", problem}, {"folders", folders}}) + "\n";
}

}  // namespace judge::authoring
