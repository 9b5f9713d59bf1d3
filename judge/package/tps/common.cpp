#include "package/tps/common.hpp"

#include "base/error.hpp"
#include "model/json_value.hpp"

namespace judge::package {

Yaml load_json(const fs::path& file) {
    const Bytes text = Yaml::read(file);
    JsonValue::parse(text.view(), file.string(), "Mend it");
    // JSON is YAML, but for its tabs.
    return Yaml::parse(replace_all(text.view(), "\t", " "), file.string());
}

std::string read_tps_type(const Yaml& type) {
    const std::string name = type.required().text();
    if (has({"twosteps", "batchandoutput", "notice"}, to_lower(name))) {
        type.fail("the type " + name + " is not supported",
                  to_lower(name) == "twosteps"
                      ? "Write it as a Communication task with two processes"
                      : "Use Batch, Communication or OutputOnly");
    }
    return type.choice({"batch", "communication", "outputonly"});
}

std::optional<Promise> promise_of_verdict(const std::string& verdict) {
    using enum Status;
    using enum Promise::Kind;
    // TPS sets no memory limit, and takes a program that runs out of memory to have crashed.
    static const std::map<std::string, Promise> verdicts{
        {"model_solution", {correct}},
        {"correct", {correct}},
        {"partially_correct", {partial}},
        {"failed", {short_of_full}},
        {"incorrect", {failure, {wa}}},
        {"time_limit", {failure, {tle}}},
        {"memory_limit", {failure, {mle, rte}}},
        {"runtime_error", {failure, {rte}}},
        {"time_limit_and_runtime_error", {failure, {tle, rte}}}};
    const auto found = verdicts.find(to_lower(verdict));
    return found == verdicts.end() ? std::nullopt : std::optional(found->second);
}

std::string cpp_standard_in(const std::optional<fs::path>& file) {
    static const std::map<std::string, std::string> languages{
        {"0x", "cpp11"}, {"11", "cpp11"}, {"1y", "cpp14"}, {"14", "cpp14"},
        {"1z", "cpp17"}, {"17", "cpp17"}, {"2b", "cpp23"}, {"23", "cpp23"}};
    if (!file || !fs::is_regular_file(*file)) return "";
    for (const std::string& line : split(read_text(*file, mib).view(), '\n')) {
        const std::size_t signs = line.find("++", line.find("-std="));
        if (signs == line.npos || trim(line).starts_with('#')) continue;
        const auto found = languages.find(line.substr(signs + 2, 2));
        return found == languages.end() ? "" : found->second;
    }
    return "";
}

// The standard decides the order in which a generator's calls for random numbers are made.
Source read_tps_program(const TaskFolder& folder, const fs::path& relative, Problem& problem) {
    Source program = folder.read_program(relative, problem);
    if (suffix_of(relative) == ".cpp")
        program.language = cpp_standard_in(folder.find(relative.parent_path() / "Makefile"));
    return program;
}

Source require_tps_program(const TaskFolder& folder, const std::string& name, const Yaml& reason,
                           Problem& problem) {
    const auto path = folder.find_program({name});
    if (!path)
        reason.fail("calls for " + name + ".cpp, which is missing",
                    "Add it, or say in problem.json that the task has none");
    return read_tps_program(folder, *path, problem);
}

ScriptedTest tps_test(const std::string& name, const std::string& place) {
    if (!is_plain_file_name(name + ".out"))
        throw InputError(place, "'" + name + "' cannot name a test",
                         "Use letters, digits, '_' and '-'");
    return {.codename = name,
            .place = place,
            .stored_input = "tests/" + name + ".in",
            .stored_answer = "tests/" + name + ".out"};
}

Strings stored_tps_tests(const TaskFolder& folder) {
    Strings names;
    for (const fs::path& file : folder.list("tests")) {
        if (suffix_of(file) == ".in") names.push_back(file.stem());
    }
    return names;
}

}  // namespace judge::package
