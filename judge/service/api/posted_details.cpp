#include "service/api/posted_details.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "package/inline_tests.hpp"
#include "package/names.hpp"
#include "service/storage/function_tests.hpp"
#include "toolchain/compile/layout.hpp"

namespace judge::service {
namespace {

constexpr const char* files_shape = R"(Write it as "files": {"main.py": "…", "lib/util.py": "…"})";

Json read_files(const JsonValue& given) {
    constexpr std::size_t most_files = 1000;
    constexpr std::size_t longest_path_bytes = 1000;
    Json files = Json::object();
    const Strings names = given.keys();
    if (names.size() > most_files) given.with_remedy("Send fewer").fail("has over 1000 files");
    for (const std::string& name : names) {
        // As Windows spells a path.
        const std::string path = replace_all(name, "\\", "/");
        if (path.empty() || path.ends_with('/') || path.size() > longest_path_bytes ||
            !std::ranges::all_of(split(path, '/'), package::is_plain_file_name)) {
            given.with_remedy("Use relative paths, with no part that starts with a dot")
                .fail("'" + shorten(name, 80) + "' cannot name a file of a program");
        }
        if (files.contains(path)) given.fail("has " + path + " twice");
        files[path] = given[name].required().text();
    }
    return files;
}

void require_no_file_below_another(Strings paths, const JsonValue& given) {
    std::ranges::sort(paths);
    for (const std::string& path : paths) {
        const auto below = std::ranges::lower_bound(paths, path + "/");
        if (below != paths.end() && below->starts_with(path + "/"))
            given.with_remedy("Rename one").fail("has " + path + " as a file and as a folder");
    }
}

// The name that it would be compiled under if it came alone.
std::string usual_name(const std::string& text, const std::string& language,
                       const toolchain::LanguageTable& languages) {
    const Source lone{.files = {{"submission", clean_text(Bytes(text))}}, .language = language};
    return toolchain::lay_out(lone, languages.find(language), languages).files.front().name;
}

}  // namespace

std::string read_posted_program(const JsonValue& body, const std::string& language,
                                const toolchain::LanguageTable& languages, Json& details,
                                Strings& warnings) {
    const JsonValue given = body["files"].with_remedy(files_shape);
    const Json files = read_files(given);
    const bool has_source = files.empty() || body["source"];
    std::string source = has_source ? body["source"].required().text() : "";
    const JsonValue filename = body["filename"];
    std::string name = filename.is_text() ? filename.text() : "";
    if (filename && (!has_source || !package::is_plain_file_name(name))) {
        warnings.push_back("filename: " + shorten(filename.str(), 60) +
                           (has_source ? " is no file's name" : " has no 'source' to name") +
                           ", so it is ignored.");
        name.clear();
    }
    // Among several files, only its suffix tells that it is a source.
    if (!name.empty() && !files.empty() &&
        !has(languages.find(language).extensions, fs::path(name).extension().native())) {
        warnings.push_back("filename: " + name + " has no suffix of " + language +
                           ", so it is ignored.");
        name.clear();
    }
    if (name.empty() && has_source && !files.empty())
        name = usual_name(source, language, languages);
    if (!name.empty()) details["filename"] = name;
    if (files.empty()) {
        if (body["entry_point"])
            warnings.emplace_back("entry_point: is ignored, as there are no 'files'.");
        return source;
    }
    if (files.contains(name)) {
        given.with_remedy("Give 'source' another 'filename', or leave it out")
            .fail("has " + name + ", which is also the name of 'source'");
    }
    Strings paths{name};
    for (const auto& file : files.items()) paths.push_back(file.key());
    require_no_file_below_another(paths, given);
    details["files"] = files;
    if (!body["entry_point"]) return source;
    details["entry_point"] = body["entry_point"].text();
    if (const toolchain::Language& row = languages.find(language); !row.takes_entry_point())
        warnings.push_back("entry_point: is ignored, as a program in " + row.name + " takes none.");
    return source;
}

void read_posted_run(const JsonValue& body, const prepare::Overrides& overrides, Json& details,
                     Strings& warnings) {
    constexpr double largest_output_kib = 64 * 1024;
    const package::InlineSettings settings =
        package::read_inline_settings(body, longest_posted_seconds, largest_posted_mib);
    const JsonValue limits =
        body["limits"].with_remedy(R"(Write it as "limits": {"time_ms": 2000})");
    for (const std::string& key : limits.keys()) {
        if (!has({"time_ms", "memory_kib", "output_kib"}, key))
            limits[key].with_remedy("Use time_ms, memory_kib or output_kib").fail("is unknown");
    }
    if ((limits["time_ms"] && settings.time_limit) ||
        (limits["memory_kib"] && settings.memory_bytes))
        limits.with_remedy("Give each limit once").fail("repeats 'time_limit' or 'memory_limit'");
    const Limits usual;
    // A problem's `time_ms` is null until it is prepared.
    if (has(limits.keys(), "time_ms") && !limits["time_ms"] && !settings.time_limit) {
        warnings.push_back("limits.time_ms: is null, so the run gets " + seconds_text(usual.time) +
                           ".");
    }
    const auto kib_of = [](std::uint64_t bytes) { return static_cast<double>(bytes) / kib; };
    details["stdin"] = body["stdin"].text();
    details["limits"] = {
        {"time_ms", package::number_within(limits["time_ms"], 1, longest_posted_seconds * 1000)
                        .value_or(to_milliseconds(settings.time_limit.value_or(usual.time)))},
        {"memory_kib", package::number_within(limits["memory_kib"], 1024, largest_posted_mib * 1024)
                           .value_or(kib_of(settings.memory_bytes.value_or(usual.memory_bytes)))},
        {"output_kib", package::number_within(limits["output_kib"], 1, largest_output_kib)
                           .value_or(kib_of(usual.output_bytes))}};
    details["use"] = overrides.substitutes;
    details["raw_tests"] = overrides.raw_tests;
    if (overrides.warm_start) details["warm_start"] = true;
}

}  // namespace judge::service
