#include "service/storage/settings.hpp"

#include <nlohmann/json.hpp>

#include "model/json.hpp"
#include "model/json_value.hpp"
#include "package/inventory.hpp"

namespace judge::service {
namespace {

prepare::Overrides read_settings(const fs::path& snapshot_folder) {
    // The server's own is in the snapshot, and a worker's would escape its hash.
    prepare::Overrides overrides{.own_include_folder = std::nullopt};
    for (std::size_t index = 0;; ++index) {
        const fs::path folder = snapshot_folder / package::copied_include_folder(index);
        if (!fs::exists(folder)) break;
        overrides.include_folders.push_back(folder);
    }
    const fs::path file = snapshot_folder / settings_file;
    if (!fs::exists(file)) return overrides;
    const JsonValue json = JsonValue::parse(read_file(file).view(), settings_file,
                                            "Run the same version on the server and its workers");
    if (json["checker_args"]) overrides.checker_arguments.emplace();
    for (const JsonValue& word : json["checker_args"].items())
        overrides.checker_arguments->push_back(word.text());
    if (json["input_file"]) overrides.input_file = json["input_file"].text();
    if (json["output_file"]) overrides.output_file = json["output_file"].text();
    overrides.raw_tests = json["raw_tests"].flag().value_or(false);
    overrides.plain = json["plain"].flag().value_or(false);
    overrides.score_tests = json["score_tests"].flag().value_or(false);
    overrides.warm_start = json["warm_start"].flag().value_or(false);
    for (const std::string& from : json["use"].keys())
        overrides.substitutes[from] = json["use"][from].text();
    return overrides;
}

}  // namespace

std::string settings_text(const prepare::Overrides& overrides) {
    Json json;
    if (overrides.checker_arguments) json["checker_args"] = *overrides.checker_arguments;
    if (overrides.input_file) json["input_file"] = *overrides.input_file;
    if (overrides.output_file) json["output_file"] = *overrides.output_file;
    if (overrides.raw_tests) json["raw_tests"] = true;
    if (overrides.plain) json["plain"] = true;
    if (overrides.score_tests) json["score_tests"] = true;
    if (overrides.warm_start) json["warm_start"] = true;
    for (const auto& [from, to] : overrides.substitutes) json["use"][from] = to;
    return json.empty() ? "" : dump(json);
}

Problem problem_in(const Snapshot& snapshot) {
    return prepare::load_quietly(snapshot.problem, read_settings(snapshot.entry.path),
                                 Reading::for_grading);
}

}  // namespace judge::service
