#include "package/library_checker/reader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "package/expectations.hpp"
#include "package/library_checker/hashes.hpp"
#include "package/library_checker/info.hpp"
#include "package/library_checker/programs.hpp"
#include "package/library_checker/repository.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace library_checker {
namespace {

constexpr const char* reference_name = "correct.cpp";

// The format limits only the time, and some of its answers run to hundreds of megabytes.
Limits limits_with(Duration time) {
    return {.time = time,
            .memory_bytes = 1024 * mib,
            .output_bytes = 1024 * mib,
            .errors_are_output = false};
}

std::vector<SourceFile> read_common(const std::optional<fs::path>& folder, const Tree& tree) {
    if (!folder || tree.list_files(*folder).empty()) return {};
    return read_source(*folder, tree).files;
}

std::vector<fs::path> with_folder(std::vector<fs::path> folders,
                                  const std::optional<fs::path>& more) {
    if (more) folders.push_back(*more);
    return folders;
}

class InfoReader {
public:
    InfoReader(const ProblemFolder& place, const std::optional<fs::path>& common)
        : folder_(place.path),
          tree_(with_folder(place.bounds(), common)),
          problem_{.id = name_of(folder_),
                   .format = Format::library_checker,
                   .folders = with_folder({folder_}, common),
                   .protocol = Protocol::testlib,
                   .case_sensitive = true},
          info_file_(tree_.find(folder_, "info.toml").value()),
          info_(read_info(info_file_, problem_.warnings)),
          common_(read_common(common ? common : tree_.find(folder_, "common"), tree_)),
          programs_(folder_, tree_, info_.params_header, common_) {}

    Problem read(const ReadOptions& options) {
        problem_.limits = limits_with(info_.time_limit);
        problem_.library = common_;
        for (const TestEntry& entry : info_.tests) add_tests(entry);
        problem_.root.end_test = problem_.tests.size();
        read_pins();
        if (!options.has_checker) {
            problem_.checkers = {read_tool(info_.checker)};
            // Each program is one source, unlike some of the user's. With this, g++ drops what it
            // does not use of testlib before optimising it, and takes half as long.
            problem_.jury_flags["cpp"] = {"-fwhole-program"};
        }
        if (options.reading != Reading::for_grading)
            problem_.validators = {{read_tool(info_.verifier), InputValidator::Kind::testlib}};
        add_solvers(options.reading);
        if (options.reading == Reading::whole) {
            warn_of_unlisted("gen", {".cpp", ".in"}, "[[tests]]");
            warn_of_unlisted("sol", {".cpp", ".py"}, "[[solutions]]");
        }
        return std::move(problem_);
    }

private:
    std::optional<fs::path> find(const fs::path& name, const std::string& place) const try {
        const auto file = tree_.find(folder_, name);
        return file && fs::is_regular_file(*file) ? file : std::nullopt;
    } catch (const InputError& error) {
        throw InputError(place + ": " + error.what());
    }

    fs::path require(const fs::path& name, const std::string& place) {
        const auto file = find(name, place);
        if (!file) {
            throw InputError(place, "needs " + escape_line(name.native()) + ", which is not there",
                             "Add that file, or mend info.toml");
        }
        used_.insert(*file);
        return *file;
    }

    Source read_tool(const NamedFile& file) {
        return programs_.read_tool(require(file.name, file.place));
    }

    void add_tests(const TestEntry& entry) {
        const std::string suffix = suffix_of(entry.name);
        if (!has({".cpp", ".in"}, suffix) || !is_plain_file_name(entry.name)) {
            throw InputError(entry.place,
                             "'" + escape_line(entry.name) + "' is no generator or stored input",
                             "Give NAME.cpp for gen/NAME.cpp, or NAME.in for gen/NAME_00.in");
        }
        if (suffix == ".cpp")
            problem_.generators.push_back(read_tool({"gen/" + entry.name, entry.place}));
        const std::string stem = fs::path(entry.name).stem();
        for (std::size_t index = 0; index < entry.count; ++index) {
            const std::string number = std::to_string(index);
            Test test{.name = stem + (index < 10 ? "_0" : "_") + number,
                      .recipe = Recipe(),
                      .sample = to_lower(stem) == "example"};
            if (!test_names_.insert(test.name).second) {
                throw InputError(entry.place, "makes a second test called " + test.name,
                                 "Rename the file, or remove this entry");
            }
            if (suffix == ".in") {
                test.input = require("gen/" + test.name + ".in", entry.place);
            } else {
                test.recipe->generator = problem_.generators.size() - 1;
                test.recipe->arguments = {number};
            }
            problem_.tests.push_back(std::move(test));
        }
    }

    void read_pins() {
        problem_.pins_file = "hash.json";
        problem_.pins_remedy = "Restore the program, or pin the new hash with generate.py --dev";
        if (const auto file = find("hash.json", info_file_)) return pin_tests(*file, problem_);
        problem_.warnings.push_back(info_file_.string() +
                                    ": there is no hash.json beside it, so the tests are taken on "
                                    "trust. Write one with generate.py --dev.");
    }

    // The reference solution comes first, and need not be listed.
    void add_solvers(Reading reading) {
        const auto is_reference = [](const SolutionEntry& entry) {
            return to_lower(entry.name) == reference_name;
        };
        std::vector<SolutionEntry> entries = info_.solutions;
        if (std::ranges::none_of(entries, is_reference))
            entries.push_back({{reference_name, info_file_}});
        std::ranges::stable_partition(entries, is_reference);
        problem_.answer_maker = read_solution(entries.front());
        for (const SolutionEntry& entry : entries) {
            try {
                add_solver(entry);
            } catch (const InputError&) {
                // Grading needs them only to build one that is submitted, and so misses none.
                if (reading == Reading::whole) throw;
            }
        }
    }

    Source read_solution(const SolutionEntry& entry) {
        const fs::path file = require("sol/" + entry.name, entry.place);
        if (!entry.is_function) return programs_.read_solver(file, std::nullopt);
        if (suffix_of(file) != ".cpp") {
            throw InputError(entry.place, "only C++ can be built with the grader",
                             "Remove its 'function = true'");
        }
        return programs_.read_solver(file, require("grader/grader.cpp", entry.place));
    }

    void add_solver(const SolutionEntry& entry) {
        Source source = read_solution(entry);
        if (std::ranges::count(problem_.solvers, source.path, &Solver::path) > 0)
            throw InputError(entry.place, "lists " + source.name + " again", "Remove one entry");
        Expectation expectation = expectation_about_all(problem_, "info.toml");
        expectation.permitted = entry.permitted;
        // The memory limit is ours, and may stop a slow solver before the time limit does.
        if (entry.permitted.contains(Status::tle)) expectation.permitted.insert(Status::mle);
        if (entry.expected && entry.permitted.size() > 1) expectation.required = {*entry.expected};
        expectation.too_slow = entry.expected == Status::tle;
        Solver solver{.name = "sol/" + entry.name,
                      .path = source.path,
                      .files = std::move(source.files),
                      .language = source.language,
                      .accepted = entry.permitted == Statuses{Status::ac},
                      .expectations = {expectation}};
        if (solver.accepted) solver.timed_tests = expectation.tests;
        problem_.solvers.push_back(std::move(solver));
    }

    void warn_of_unlisted(const char* part, const Strings& suffixes, const std::string& table) {
        const auto folder = tree_.find(folder_, part);
        if (!folder || !fs::is_directory(*folder)) return;
        for (const TreeEntry& file : tree_.list(*folder)) {
            if (!has(suffixes, suffix_of(file.path)) || used_.contains(file.path)) continue;
            problem_.warnings.push_back(file.path.string() + ": no " + table +
                                        " of info.toml covers it, so it is not used.");
        }
    }

    fs::path folder_;
    Tree tree_;
    Problem problem_;
    fs::path info_file_;
    Info info_;
    std::vector<SourceFile> common_;
    ProgramReader programs_;
    std::set<std::string> test_names_;
    std::set<fs::path> used_;
};

}  // namespace
}  // namespace library_checker

Problem read_library_checker_problem(const ProblemFolder& folder, const ReadOptions& options) {
    return library_checker::InfoReader(folder, library_checker::find_shared_common(folder.path))
        .read(options);
}

}  // namespace judge::package
