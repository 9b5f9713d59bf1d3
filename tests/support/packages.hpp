// Small problem packages for tests to vary, read by the real readers.
#pragma once

#include <functional>
#include <map>

#include "base/error.hpp"
#include "package/package.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"

namespace judge::fixtures {

/// From a path to its contents.
using Files = std::map<std::string, std::string>;
/// As a file's contents, leaves it out.
constexpr const char* absent = "(absent)";

/// Where both have a path, `more` wins.
inline Files operator|(const Files& files, Files more) {
    more.insert(files.begin(), files.end());
    return more;
}

inline fs::path write_files(const TestFolder& folder, const std::string& below,
                            const Files& files) {
    for (const auto& [name, contents] : files) {
        if (contents != absent) folder.write(fs::path(below) / name, contents);
    }
    return folder / below;
}

/// An input and an answer for each of the names, such as "sample/1 secret/a/1".
inline Files icpc_tests(const std::string& names, const std::string& contents = "1\n") {
    Files files;
    for (const std::string& name : split_words(names))
        files["data/" + name + ".in"] = files["data/" + name + ".ans"] = contents;
    return files;
}

/// A 2025-09 package. `yaml` is added to its problem.yaml.
inline Files icpc_package(const std::string& yaml = "", const std::string& tests = "secret/1") {
    return icpc_tests(tests) |
           Files{{"problem.yaml",
                  "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n" + yaml}};
}

/// A legacy package with DOMjudge's time limit.
inline Files legacy_package(const std::string& yaml = "", const std::string& tests = "secret/1") {
    return icpc_tests(tests) | Files{{"problem.yaml", yaml}, {".timelimit", "1"}};
}

/// The parts of a problem.xml that tests vary.
struct PolygonParts {
    /// The attributes of each test.
    Strings tests{""};
    std::string groups;
    /// The attributes of `judging`.
    std::string judging;
    std::string testsets;
    std::string assets;
    std::string solutions;
    std::string resources;
    std::string after_assets;
};

/// A full package of up to nine tests.
inline Files polygon_package(const PolygonParts& parts = {}) {
    Files files{{"files/check.py", "print('points 1')"}, {"solutions/a.py", "print(1)"}};
    std::string tests;
    for (std::size_t index = 0; index < parts.tests.size(); ++index) {
        const std::string name = "tests/0" + std::to_string(index + 1);
        files[name] = files[name + ".a"] = "1\n";
        tests += "<test " + parts.tests[index] + "/>";
    }
    files["problem.xml"] =
        R"(<?xml version="1.0" encoding="utf-8"?>
<problem short-name="mirror"><judging )" +
        parts.judging + R"(><testset name="tests">
  <time-limit>1500</time-limit><memory-limit>33554432</memory-limit>
  <input-path-pattern>tests/%02d</input-path-pattern>
  <answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests>)" +
        tests + "</tests><groups>" + parts.groups + "</groups></testset>" + parts.testsets +
        "</judging><files><resources>" + parts.resources + R"(</resources><executables>
  <executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
<assets><checker type="testlib"><source path="files/check.py" type="python.3"/></checker>)" +
        parts.assets +
        R"(<solutions><solution tag="main"><source path="solutions/a.py"/></solution>)" +
        parts.solutions + "</solutions></assets>" + parts.after_assets + "</problem>";
    return files;
}

/// The problem in a folder called `p`, which lasts as long as the problem does.
inline Problem problem_of(const Files& files, const package::ReadOptions& options = {}) {
    const auto folder = std::make_shared<TestFolder>();
    Problem problem = package::read_problem(write_files(*folder, "p", files), options);
    problem.held.push_back(folder);
    return problem;
}

inline Problem whole_problem_of(const Files& files) {
    return problem_of(files, {.reading = Reading::whole});
}

/// The message of the InputError that `action` throws.
inline std::string input_error_of(const std::function<void()>& action) try {
    action();
    return "(not refused)";
} catch (const InputError& error) {
    return error.what();
}

inline void check_mentions(const std::string& text, const Strings& phrases) {
    for (const std::string& phrase : phrases) CHECK_THAT(text, contains(phrase));
}

struct Malformed {
    Files files;
    /// Of the file, the cause and the remedy.
    Strings phrases;
};

/// Lays each case's files over `sound`.
inline void check_refusals(const Files& sound, const std::vector<Malformed>& cases,
                           const package::ReadOptions& options = {}) {
    for (const Malformed& one : cases)
        check_mentions(input_error_of([&] { problem_of(sound | one.files, options); }),
                       one.phrases);
}

/// Its warnings and assumptions, one a line.
inline std::string remarks_on(const Problem& problem) {
    Strings remarks = problem.warnings;
    append(remarks, problem.assumptions);
    return join(remarks, "\n");
}

/// The names of tests, solvers, programs or files, with spaces between.
std::string names_in(const auto& items) {
    Strings names;
    for (const auto& item : items) names.push_back(item.name);
    return join(names, " ");
}

/// Such as "standard streams", "in.txt > out.txt" or "interactor talk.py".
inline std::string task_of(const Problem& problem) {
    if (const auto* task = std::get_if<InteractiveTask>(&problem.task))
        return "interactor " + task->interactor.name;
    const auto& names = std::get<BatchTask>(problem.task);
    if (names.input_file.empty() && names.output_file.empty()) return "standard streams";
    return names.input_file + " > " + names.output_file;
}

}  // namespace judge::fixtures
