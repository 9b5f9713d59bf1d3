#include "grade/answer_files.hpp"

#include <algorithm>

namespace judge::grade {
namespace {

bool has_answer_suffix(const SourceFile& file) {
    return has({".txt", ".out", ".ans"}, suffix_of(file.name));
}

// CMS stores the answer of the test `007` as output7.txt.
std::string without_padding(std::string name) {
    if (name.empty() || !std::ranges::all_of(name, is_digit)) return name;
    return name.erase(0, std::min(name.find_first_not_of('0'), name.size() - 1));
}

/// The names of the tests that a file could be for, the likeliest first.
Strings meanings_of(const SourceFile& file) {
    const std::string stem = to_lower(fs::path(file.name).stem().native());
    Strings meanings{stem};
    for (const std::string prefix : {"output_", "output"}) {
        if (stem.starts_with(prefix)) meanings.push_back(stem.substr(prefix.size()));
    }
    return meanings;
}

Strings folders_of(const std::string& path) {
    return split(to_lower(fs::path(path).parent_path().native()), '/');
}

// How many folders at the ends of the two paths are the same.
std::size_t shared_folders(const std::string& file, const std::string& test) {
    const Strings left = folders_of(file);
    const Strings right = folders_of(test);
    return static_cast<std::size_t>(
        std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first -
        left.rbegin());
}

class AnswerMatcher {
public:
    explicit AnswerMatcher(const Problem& problem) : problem_(problem) {
        for (const auto* tests : {&problem.tests, &problem.other_tests}) {
            for (const Test& test : *tests) {
                const std::string name = to_lower(fs::path(test.name).filename().native());
                by_name_[name].push_back(&test);
                by_number_[without_padding(name)].push_back(&test);
                for (const std::string& folder : folders_of(test.name)) folders_.insert(folder);
            }
        }
    }

    /// In an olympiad task, those with one name are one test that counts in several subtasks.
    std::vector<const Test*> tests_for(const SourceFile& file) const {
        std::vector<const Test*> tests = has_answer_suffix(file) ? named_by(file) : Tests();
        if (!problem_.is_icpc()) return tests;
        // A file in one group's folder does not answer a test of another group.
        for (const std::string& folder : folders_of(file.name)) {
            if (!folders_.contains(folder)) continue;
            std::erase_if(tests, [&folder](const Test* test) {
                return !has(folders_of(test->name), folder);
            });
        }
        std::size_t most = 0;
        for (const Test* test : tests) most = std::max(most, shared_folders(file.name, test->name));
        std::erase_if(
            tests, [&](const Test* test) { return shared_folders(file.name, test->name) < most; });
        return tests;
    }

    bool are_one_test(const Test& first, const Test& second) const {
        if (!problem_.is_icpc())
            return fs::path(first.name).filename() == fs::path(second.name).filename();
        std::error_code ignored;
        return fs::equivalent(first.input, second.input, ignored);
    }

private:
    using Tests = std::vector<const Test*>;

    Tests named_by(const SourceFile& file) const {
        for (const std::string& name : meanings_of(file)) {
            if (by_name_.contains(name)) return by_name_.at(name);
            const auto numbered = by_number_.find(without_padding(name));
            if (numbered != by_number_.end()) return numbered->second;
        }
        return {};
    }

    const Problem& problem_;
    std::map<std::string, Tests> by_name_;
    std::map<std::string, Tests> by_number_;
    std::set<std::string> folders_{"sample"};
};

// Gives the reason if they cannot be matched.
std::string match_into(Runnable& answers, const Source& source, const Problem& problem) {
    const AnswerMatcher matcher(problem);
    std::map<std::string, std::string> file_of_test;
    Strings strays;
    for (const SourceFile& file : source.files) {
        const std::vector<const Test*> tests = matcher.tests_for(file);
        if (tests.empty()) strays.push_back(file.name);
        for (const Test* test : tests) {
            if (!matcher.are_one_test(*tests.front(), *test)) {
                return "has the file " + file.name + ", which could answer " + tests.front()->name +
                       " or " + test->name + ". Name it as its test is named, with its folder";
            }
            const auto [other, is_first] = file_of_test.emplace(test->name, file.name);
            if (!is_first) {
                return "has two files for " + test->name + ": " + other->second + " and " +
                       file.name + ". Keep one of them";
            }
            answers.files[test->name] = file.contents;
        }
    }
    if (answers.files.empty()) {
        return "holds no answer to any test. The problem is output-only: hand in files such as " +
               answer_file_name(problem.tests.front(), problem) + ", and no program";
    }
    if (!strays.empty())
        answers.warnings.push_back(source.name +
                                   ": for no test, so ignored: " + list_some(strays, 5));
    return "";
}

}  // namespace

const toolchain::Language& answers_language() {
    static const toolchain::Language language{.code = "answers", .name = "answer files"};
    return language;
}

bool is_answer_files(const Source& source, const Problem& problem) {
    return traits_of(problem.task).takes_answers &&
           (!source.is_solver || std::ranges::any_of(source.files, has_answer_suffix));
}

Runnable match_answer_files(const Source& source, const Problem& problem) {
    Runnable answers;
    answers.language = &answers_language();
    answers.failure = match_into(answers, source, problem);
    answers.result.ok = answers.failure.empty();
    // Nothing runs it, but it tells one set of answers from another.
    Key key;
    add_files(source.files, key);
    answers.program.command = {key.hex()};
    return answers;
}

std::string answer_file_name(const Test& test, const Problem& problem) {
    if (problem.is_icpc()) return test.name + ".out";
    return "output_" + fs::path(test.name).filename().string() + ".txt";
}

}  // namespace judge::grade
