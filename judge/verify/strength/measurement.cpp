#include "verify/strength/measurement.hpp"

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "check/excerpt.hpp"

namespace judge::verify {
namespace {

constexpr const char* measurement_kind = "strength";
constexpr const char* index_file = "index.json";

std::string store_data(int folder, const Bytes& contents, const std::string& suffix) {
    std::string name = sha256(contents.view()).substr(0, 16) + suffix;
    write_file_at(folder, name, contents.view());
    return name;
}

// A folder stays a folder, since its files may name each other.
std::string store_mutant(int folder, const Source& source, std::size_t number) {
    const std::string home = "mutant-" + std::to_string(number);
    for (const SourceFile& file : source.files)
        write_file_at(folder, home + "/" + file.name, file.contents.view());
    return source.files.size() == 1 ? home + "/" + source.files.front().name : home;
}

Json stored_flaw(int folder, const Flaw& flaw, std::size_t number) {
    Json json{{"is_error", flaw.severity == Severity::error},
              {"code", flaw.code},
              {"subject", flaw.subject.name},
              {"file", flaw.subject.file.empty() ? "" : fs::absolute(flaw.subject.file).native()},
              {"message", flaw.message},
              {"options", flaw.options}};
    if (!flaw.input) return json;
    json["witness"] =
        json_of(Witness{.input = check::excerpt_of(flaw.input->view()).text,
                        .input_bytes = flaw.input->view().size(),
                        .input_file = store_data(folder, *flaw.input, ".in"),
                        .source_file = flaw.change ? store_mutant(folder, flaw.source, number)
                                                   : fs::absolute(flaw.source.path).native(),
                        .change = flaw.change});
    return json;
}

Strings texts_in(const JsonValue& list) {
    Strings texts;
    for (const JsonValue& item : list.items()) texts.push_back(item.text());
    return texts;
}

StoredMeasurement::Item read_flaw(const JsonValue& json, const fs::path& folder) {
    StoredMeasurement::Item item{
        {.severity = json["is_error"].flag() == true ? Severity::error : Severity::warning,
         .code = json["code"].text(),
         .subject = {json["subject"].text(), json["file"].text()},
         .message = json["message"].text(),
         .options = texts_in(json["options"])}};
    if (!json["witness"]) return item;
    Witness& witness = item.witness.emplace(read_witness(json["witness"]));
    for (std::string* file : {&witness.input_file, &witness.source_file})
        *file = shown_path(folder / *file);
    return item;
}

}  // namespace

cache::Entry store_measurement(const Measurement& measurement, const cache::Cache& cache,
                               const std::string& key) {
    return cache
        .replace(measurement_kind, key,
                 [&measurement](int folder) {
                     Json flaws = Json::array();
                     for (const Flaw& flaw : measurement.flaws)
                         flaws.push_back(stored_flaw(folder, flaw, flaws.size() + 1));
                     Json tests = Json::array();
                     for (const ProposedTest& test : measurement.tests) {
                         tests.push_back({{"beside", test.beside},
                                          {"input", store_data(folder, test.input, ".in")},
                                          {"answer", store_data(folder, test.answer, ".ans")},
                                          {"purposes", test.purposes},
                                          {"objection", test.objection},
                                          {"guessed_among", test.guessed_among}});
                     }
                     write_file_at(folder, index_file,
                                   dump({{"strength", json_of(measurement.strength)},
                                         {"flaws", std::move(flaws)},
                                         {"tests", std::move(tests)},
                                         {"unmet", measurement.unmet},
                                         {"obstacle", measurement.obstacle}}));
                     return true;
                 })
        .value();
}

std::optional<StoredMeasurement> find_measurement(const cache::Cache& cache,
                                                  const std::string& key) try {
    const auto entry = cache.find(measurement_kind, key);
    if (!entry) return std::nullopt;
    const fs::path index = entry->path / index_file;
    const JsonValue json = JsonValue::parse(read_file(index).view(), index, "Pass --no-cache");
    StoredMeasurement stored{.strength = read_strength(json["strength"].required()),
                             .unmet = texts_in(json["unmet"]),
                             .obstacle = json["obstacle"].text()};
    for (const JsonValue& flaw : json["flaws"].items())
        stored.items.push_back(read_flaw(flaw, entry->path));
    // Users are shown these paths and may edit the files, which would then become tests.
    const auto intact = [&entry](const JsonValue& name) {
        Bytes contents = read_file(entry->path / name.text()).detached();
        if (!sha256(contents.view()).starts_with(fs::path(name.text()).stem().native()))
            name.fail("has been changed");
        return contents;
    };
    for (const JsonValue& test : json["tests"].items()) {
        stored.tests.push_back({test["beside"].text(), intact(test["input"]),
                                intact(test["answer"]), texts_in(test["purposes"]),
                                test["objection"].text(), test["guessed_among"].text()});
    }
    return stored;
} catch (const InputError& error) {
    log::debug(error.what());  // A damaged entry counts as none.
    return std::nullopt;
}

}  // namespace judge::verify
