#include "authoring/summaries.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "model/json.hpp"
#include "report/phrases.hpp"
#include "report/strength_text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace judge::authoring {
namespace {

using report::counted;
using report::length_text;

const char* name_of(GeneratedTest::State state) {
    constexpr std::array names{"unchanged", "pinned", "changed", "answered", "renewed", "made"};
    return names.at(static_cast<std::size_t>(state));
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

std::string as_text(const Hardened& hardened) {
    std::string text;
    for (const std::string& sentence : report::describe(hardened.strength)) text += sentence + "\n";
    for (const AddedTest& test : hardened.added) {
        text += "added " + escape_line(verify::shown_path(test.input).native()) + " (" +
                length_text(test.input_bytes) + ")\n";
        for (const std::string& purpose : test.purposes)
            text += "  it " + escape_line(purpose) + "\n";
    }
    for (const auto& [purpose, reason] : hardened.left)
        text +=
            "left out a test that " + escape_line(purpose) + "\n  " + escape_line(reason) + "\n";
    for (const std::string& note : hardened.notes) text += note + "\n";
    return text + "Added " + counted(hardened.added.size(), "test") + " for " + hardened.problem +
           ".\n";
}

std::string as_json(const Hardened& hardened) {
    Json added = Json::array();
    for (const AddedTest& test : hardened.added) {
        added.push_back({{"name", test.name},
                         {"input", verify::shown_path(test.input).native()},
                         {"answer", verify::shown_path(test.answer).native()},
                         {"input_bytes", test.input_bytes},
                         {"purposes", test.purposes}});
    }
    Json left = Json::array();
    for (const auto& [purpose, reason] : hardened.left)
        left.push_back({{"purpose", purpose}, {"reason", reason}});
    return dump({{"schema", schema_version},
                 {"problem", hardened.problem},
                 {"added", std::move(added)},
                 {"left", std::move(left)},
                 {"notes", hardened.notes},
                 {"strength", json_of(hardened.strength)}}) +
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
           report::start_of_input(failure.input->view()) + "\nTo reproduce:\n  " +
           reproduction.command + "\n";
}

std::string as_json(const StressResult& result, const Reproduction& reproduction) {
    Json found;
    if (const auto& failure = result.failure) {
        if (failure->input) {
            found = {{"input", reproduction.input_path},
                     {"input_bytes", failure->input->view().size()},
                     {"generator", failure->generator},
                     {"edited", failure->is_edited},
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

std::string fault_json(const std::string& message, const std::string& input_path) {
    Json json = parse_json(error_json(message));
    json["input"] = input_path;
    return dump(json) + "\n";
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
