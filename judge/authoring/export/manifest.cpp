// Writes `problem.yaml`, and the file in which DOMjudge looks for a legacy package's time limit.
#include <numeric>

#include "authoring/export/parts.hpp"
#include "authoring/export/yaml_map.hpp"
#include "authoring/uuid.hpp"
#include "base/hash.hpp"

namespace judge::authoring {
namespace {

// The same problem gets the same one in every export, so that a judge takes it for an update.
std::string uuid_of(const Job& job, const Titles& titles) {
    const Key key = Key().add(job.problem.id).add(titles.begin()->second);
    return job.origin.manifest()["uuid"].text(uuid_from(key.hex()));
}

Strings names_in(const Yaml& value) {
    Strings names;
    for (const Yaml& item : value.items())
        names.push_back((item.is_map() ? item["name"] : item).text());
    return names;
}

void add_legacy_credits(const Job& job, YamlMap& keys) {
    const Yaml& old = job.origin.manifest();
    const Yaml credits = old["credits"].or_else(old["author"]);
    const Strings authors = names_in(credits.is_map() ? credits["authors"] : credits);
    if (!authors.empty()) keys.text("author", join(authors, ", "));
    if (old["source"]) {
        const Yaml first = old["source"].items().empty() ? Yaml() : old["source"].items().front();
        keys.text("source", join(names_in(old["source"]), ", "))
            .copy("source_url", first.is_map() ? first["url"] : old["source_url"]);
    }
    if (old["keywords"]) keys.text("keywords", join(old["keywords"].texts(), " "));

    Strings left_out;
    for (const char* key : {"version", "embargo_until"}) {
        if (old[key]) left_out.emplace_back(key);
    }
    for (const auto& [role, people] : (credits.is_map() ? credits : Yaml()).entries()) {
        if (to_lower(role) != "authors") left_out.push_back("credits." + role);
    }
    if (left_out.empty()) return;
    job.contents.note("problem.yaml: left out, as the legacy format has no such key: " +
                      join(left_out, ", ") + ".");
}

void add_credits(const Job& job, YamlMap& keys) {
    const Yaml& old = job.origin.manifest();
    Strings authors;
    for (const std::string& name :
         split(replace_all(join(names_in(old["author"]), ","), " and ", ","), ',')) {
        if (!trim(name).empty()) authors.emplace_back(trim(name));
    }
    if (!authors.empty()) keys.map("credits", YamlMap().texts("authors", authors));
    for (const char* key : {"credits", "source", "version", "embargo_until"})
        keys.copy(key, old[key]);
    // In quotes it would not be a date.
    const std::string embargo = old["embargo_until"].text();
    if (!embargo.empty() && embargo.find_first_not_of("0123456789-:TZ") == std::string::npos &&
        is_digit(embargo.front()) && !embargo.ends_with(':'))
        keys.word("embargo_until", embargo);
    if (old["source"] && old["source_url"])
        keys.map("source", YamlMap().copy("name", old["source"]).copy("url", old["source_url"]));
    if (const Yaml words = old["keywords"])
        keys.texts("keywords", words.is_list() ? words.texts() : split_words(words.text()));
}

void add_legacy_kind(const Job& job, YamlMap& keys) {
    const Problem& problem = job.problem;
    const Yaml& old = job.origin.manifest();
    std::string validation = problem.compares_by_default() ? "default" : "custom";
    if (std::holds_alternative<InteractiveTask>(problem.task)) validation += " interactive";
    const bool gives_scores =
        problem.scored && problem.aggregation == Aggregation::legacy_scorers &&
        !problem.compares_by_default() && !old["validation"].is_map() &&
        has(split_words(to_lower(join(old["validation"].texts(), " "))), "score");
    keys.word("validation", validation + (gives_scores ? " score" : ""));
    if (!problem.scored) return;

    YamlMap grading;
    if (problem.lower_is_better) grading.word("objective", "min");
    const bool shown = old["grading"].or_else(old["scoring"])["show_test_data_groups"].flag(false);
    grading.word("show_test_data_groups", shown ? "true" : "false");
    keys.word("type", "scoring").map("grading", grading);
}

void add_kind(const Job& job, YamlMap& keys) {
    const Problem& problem = job.problem;
    Strings types{problem.scored ? "scoring" : "pass-fail"};
    if (std::holds_alternative<InteractiveTask>(problem.task)) types.emplace_back("interactive");
    if (problem.most_passes > 1) types.emplace_back("multi-pass");
    keys.word("type", types.front());
    if (types.size() > 1) keys.words("type", types);
    if (!problem.languages.empty()) keys.texts("languages", problem.languages);
    if (problem.work_dir.writable) keys.word("allow_file_writing", "true");
    keys.copy("constants", job.origin.manifest()["constants"]);
}

void add_time_limit(const Job& job, YamlMap& limits) {
    const Problem& problem = job.problem;
    const std::optional<TimeRule>& rule = problem.time_rule;
    const double accepted_margin = rule ? rule->multiplier : problem.margins.accepted;
    if (job.legacy()) {
        // problemtools derives a limit even where DOMjudge's is stated, so the jury's factor stays.
        const auto stated = job.origin.manifest()["limits"]["time_multiplier"].number(0.001, 1e6);
        if (stated || rule || problem.format != Format::icpc_legacy)
            limits.number("time_multiplier", stated.value_or(accepted_margin));
        limits.number("time_safety_margin", problem.margins.too_slow);
        if (rule) {
            return job.contents.note(
                "problem.yaml: states no time limit, so DOMjudge will use its own default. To set "
                "one, add domjudge-problem.ini to the problem.");
        }
        return job.contents.add(
            "domjudge-problem.ini",
            "timelimit = " + format_number(to_seconds(problem.limits.time)) + "\n");
    }
    // A stated limit has to be a multiple of the resolution.
    const Duration second = std::chrono::seconds(1);
    const Duration resolution =
        rule ? rule->resolution : Duration(std::gcd(problem.limits.time.count(), second.count()));
    if (!rule) limits.number("time_limit", to_seconds(problem.limits.time));
    if (resolution != second) limits.number("time_resolution", to_seconds(resolution));
    limits.map("time_multipliers", YamlMap()
                                       .number("ac_to_time_limit", accepted_margin)
                                       .number("time_limit_to_tle", problem.margins.too_slow));
}

YamlMap limit_keys(const Job& job) {
    const Limits usual;
    Limits limits = job.problem.limits;
    // The wrapper of a testlib checker has to save the output in a file.
    if (job.problem.protocol == Protocol::testlib)
        limits.checker_output_bytes += limits.output_bytes;

    YamlMap keys;
    add_time_limit(job, keys);
    const auto add_size = [&](const char* key, std::uint64_t bytes, std::uint64_t unit = mib) {
        keys.number(key, static_cast<double>(bytes) / static_cast<double>(unit));
    };
    add_size("memory", limits.memory_bytes);
    add_size("output", limits.output_bytes);
    if (limits.source_bytes != usual.source_bytes) add_size("code", limits.source_bytes, kib);
    for (const auto& [key, field] : {std::pair{"compilation_memory", &Limits::compile_memory_bytes},
                                     {"validation_memory", &Limits::checker_memory_bytes},
                                     {"validation_output", &Limits::checker_output_bytes}}) {
        if (limits.*field != usual.*field) add_size(key, limits.*field);
    }
    for (const auto& [key, field] : {std::pair{"compilation_time", &Limits::compile_time},
                                     {"validation_time", &Limits::checker_time}}) {
        if (limits.*field != usual.*field) keys.number(key, to_seconds(limits.*field));
    }
    if (job.problem.most_passes > 1) keys.number("validation_passes", job.problem.most_passes);
    return keys;
}

}  // namespace

void add_manifest(const Job& job, const Titles& titles) {
    YamlMap keys;
    keys.word("problem_format_version", name_of(job.version));
    YamlMap names;
    for (const auto& [language, title] : titles) names.text(language, title);
    if (job.legacy() || (titles.size() == 1 && titles.contains("en"))) {
        keys.text("name", titles.contains("en") ? titles.at("en") : titles.begin()->second);
    } else {
        keys.map("name", names);
    }
    keys.text("uuid", uuid_of(job, titles));
    (job.legacy() ? add_legacy_credits : add_credits)(job, keys);
    for (const char* key : {"license", "rights_owner"}) keys.copy(key, job.origin.manifest()[key]);
    (job.legacy() ? add_legacy_kind : add_kind)(job, keys);
    keys.map("limits", limit_keys(job));
    job.contents.add("problem.yaml", keys.str());
}

}  // namespace judge::authoring
