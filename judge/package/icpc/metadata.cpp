#include "package/icpc/metadata.hpp"

#include "package/icpc/constants.hpp"
#include "package/icpc/domjudge.hpp"

namespace judge::package {
namespace {

Strings words_of(const Yaml& value) {
    Strings words;
    if (!value.is_map())
        return split_words(replace_all(to_lower(join(value.texts(), " ")), ",", " "));
    // An early draft had `validation: {interactive: true}`.
    for (const auto& [key, flag] : value.entries()) {
        if (flag.flag(false)) words.push_back(to_lower(key));
    }
    return words;
}

void read_kind(const Yaml& value, const Strings& known, Metadata& metadata, Problem& problem) {
    for (const std::string& word : words_of(value)) {
        if (word == "submit-answer") {
            problem.task = OutputOnlyTask();
            continue;
        }
        if (!has(known, word)) {
            value.fail("'" + word + "' is not supported",
                       suggest(word, known, "Use any of: " + join(known, ", ")));
        }
        metadata.interactive |= word == "interactive";
        problem.scored |= word == "scoring";
        if (word == "multi-pass" || word == "multipass") problem.most_passes = 2;
        if (word == "custom" || word == "default") metadata.custom_validator = word == "custom";
    }
}

void read_time_rule(const Yaml& limits, bool legacy, Problem& problem) {
    const Yaml multiplier =
        limits["time_multipliers"]["ac_to_time_limit"].or_else(limits["time_multiplier"]);
    problem.time_rule = {
        .multiplier = multiplier.number(0.001, 1e6).value_or(legacy ? 5 : 2),
        .resolution =
            from_seconds(limits["time_resolution"].number(least_seconds, most_seconds).value_or(1)),
        .limits = problem.limits};
}

// The legacy multiplier of 5 says how to derive a limit. Juries that state one do not keep to it.
TimeMargins read_margins(const Yaml& limits, bool legacy) {
    const Yaml multipliers = limits["time_multipliers"];
    const Yaml too_slow = multipliers["time_limit_to_tle"].or_else(limits["time_safety_margin"]);
    return {.accepted = multipliers["ac_to_time_limit"].number(0.001, 1e6).value_or(2),
            .too_slow = too_slow.number(0.001, 1e6).value_or(legacy ? 2 : 1.5)};
}

void read_limits(const Yaml& yaml, Problem& problem) {
    yaml.warn_of_unknown_keys(
        "time_limit time_resolution time_multipliers time_multiplier time_safety_margin memory "
        "output code compilation_time compilation_memory validation_time validation_memory "
        "validation_output validation_passes",
        problem.warnings);
    const auto read_time = [&yaml](const char* key, Duration& field) {
        if (const auto value = yaml[key].number(least_seconds, most_seconds))
            field = from_seconds(*value);
    };
    const auto read_size = [&yaml](const char* key, std::uint64_t& field) {
        if (const auto value = yaml[key].number(1, most_mib)) field = from_mib(*value);
    };
    // The defaults are those that the format calls typical.
    Limits& limits = problem.limits = {.memory_bytes = 2048 * mib, .output_bytes = 8 * mib};
    read_time("time_limit", limits.time);
    read_size("memory", limits.memory_bytes);
    read_size("output", limits.output_bytes);
    read_time("compilation_time", limits.compile_time);
    read_size("compilation_memory", limits.compile_memory_bytes);
    read_time("validation_time", limits.checker_time);
    read_size("validation_memory", limits.checker_memory_bytes);
    read_size("validation_output", limits.checker_output_bytes);
    if (const auto code = yaml["code"].number(1, most_mib))
        limits.source_bytes = from_mib(*code / 1024);
    if (problem.most_passes > 1) {
        problem.most_passes =
            static_cast<int>(yaml["validation_passes"].number(2, 1e6).value_or(2));
    }
}

void warn_of_keys(const Yaml& yaml, bool legacy, Strings& warnings) {
    const std::string legacy_keys = "author source_url validation validator_flags grading scoring";
    const std::string newer_keys =
        "version credits embargo_until languages allow_file_writing constants";
    yaml.warn_of_unknown_keys(
        "problem_format_version type name uuid source license rights_owner limits keywords " +
            legacy_keys + " " + newer_keys,
        warnings);
    for (const std::string& key : split_words(legacy ? newer_keys : legacy_keys)) {
        if (yaml[key])
            warnings.push_back(yaml[key].place() + ": belongs to another version of the format.");
    }
}

}  // namespace

Metadata read_metadata(const IcpcLayout& layout, Problem& problem) {
    const auto file = layout.tree().find_yaml(layout.root(), "problem");
    const Yaml yaml = file ? Yaml::load(*file) : Yaml();
    const std::string version = yaml["problem_format_version"].choice(
        {"legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09", "draft"});
    Metadata metadata{.legacy = version.starts_with("legacy"),
                      .validator_flags = split_words(join(yaml["validator_flags"].texts(), " ")),
                      .grading = yaml["grading"].or_else(yaml["scoring"])};
    problem.format = metadata.legacy ? Format::icpc_legacy : Format::icpc;
    warn_of_keys(yaml, metadata.legacy, problem.warnings);
    read_kind(yaml["type"], {"pass-fail", "scoring", "interactive", "multi-pass"}, metadata,
              problem);
    read_kind(yaml["validation"],
              {"default", "custom", "interactive", "score", "scoring", "multi-pass", "multipass"},
              metadata, problem);
    problem.lower_is_better = metadata.grading["objective"].choice({"max", "min"}) == "min";

    const Yaml limits = yaml["limits"];
    read_limits(limits, problem);
    problem.limits.errors_are_output = !metadata.legacy;
    problem.margins = read_margins(limits, metadata.legacy);
    const auto stated = limits["time_limit"] ? std::optional(problem.limits.time) : std::nullopt;
    const DomjudgeExtras extras = read_domjudge_extras(layout, stated, problem.warnings);
    if (extras.special_compare) metadata.custom_validator = true;
    metadata.interactive |= extras.special_run;
    if (extras.time_limit) {
        problem.limits.time = *extras.time_limit;
    } else if (traits_of(problem.task).takes_answers) {
        problem.limits.time = OutputOnlyTask::usual_time_limit;
    } else {
        read_time_rule(limits, metadata.legacy, problem);
    }

    if (traits_of(problem.task).takes_answers && (metadata.interactive || problem.most_passes > 1))
        yaml["type"].fail("a submit-answer problem runs no program to interact with",
                          "Keep one of the types");

    problem.languages = words_of(yaml["languages"]);
    if (has(problem.languages, "all")) problem.languages.clear();
    problem.work_dir = {.writable = yaml["allow_file_writing"].flag(metadata.legacy),
                        .shown_to_checker = !metadata.legacy};
    problem.constants = read_constants(yaml["constants"]);
    return metadata;
}

}  // namespace judge::package
