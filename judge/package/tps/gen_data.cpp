#include "package/tps/gen_data.hpp"

#include "base/error.hpp"
#include "package/olympiad/lines.hpp"
#include "package/tps/common.hpp"

namespace judge::package {
namespace {

std::string two_digits(std::size_t number) {
    return (number < 10 ? "0" : "") + std::to_string(number);
}

class GenDataReader {
public:
    GenDataReader(const TaskFolder& folder, bool is_output_only, TpsTests& tests)
        : folder_(folder), is_output_only_(is_output_only), tests_(tests) {}

    void read(const fs::path& file) {
        for (const ScriptLine& line : read_script(file)) {
            if (line.text.starts_with('@')) {
                read_command(split_words(line.text), line);
            } else if (!line.text.starts_with('#')) {
                add_test(line.words_of(line.text), line);
            }
        }
        for (const std::string& name : subtasks_) tests_.by_subtask[name] = sets_.at(name);
    }

private:
    static constexpr std::size_t most_sets = 1000;
    static constexpr std::size_t most_tests = 10'000;

    TpsTests::Members& current(const ScriptLine& line) {
        if (current_.empty())
            line.fail("there is no subtask yet", "Move it below a line '@subtask NAME'");
        return sets_.at(current_);
    }

    void read_command(const Strings& words, const ScriptLine& line) {
        const std::string command = to_lower(words.front());
        if (!has({"@subtask", "@testset", "@include"}, command))
            line.fail("'" + words.front() + "' is not a command",
                      "Use @subtask, @testset or @include");
        if (words.size() < 2) line.fail("the command has no name after it", "Add one");
        if (command == "@include") return include({words.begin() + 1, words.end()}, line);
        if (sets_.size() == most_sets)
            line.fail("there are too many subtasks and test sets", "Use fewer");
        current_ = words[1];
        if (!sets_.emplace(current_, TpsTests::Members{line.place}).second)
            line.fail("'" + current_ + "' is opened twice", "Rename one, or join the two");
        prefix_ = command == "@subtask" ? std::to_string(subtasks_.size()) : current_;
        if (command == "@subtask") subtasks_.push_back(current_);
        count_ = 0;
    }

    void include(const Strings& names, const ScriptLine& line) {
        std::set<std::size_t>& own = current(line).tests;
        for (const std::string& name : names) {
            const auto other = sets_.find(name);
            if (other == sets_.end()) {
                line.fail("there is no subtask or test set '" + name + "' above this line",
                          suggest(name, subtasks_, "Mend the name, or move that one up"));
            }
            if (name != current_)
                own.insert(other->second.tests.begin(), other->second.tests.end());
        }
    }

    void add_test(const Strings& words, const ScriptLine& line) {
        std::vector<ScriptedTest>& all = tests_.script.tests;
        if (all.size() == most_tests) line.fail("there are too many tests", "Use fewer");
        current(line).tests.insert(all.size());
        ScriptedTest test = tps_test(
            is_output_only_ ? two_digits(all.size() + 1) : prefix_ + "-" + two_digits(++count_),
            line.place);
        if (!names_.insert(test.codename).second)
            line.fail("there is already a test " + test.codename,
                      "Give the test set a name that is no number");
        const std::string& command = words.front();
        if (command == "manual" || command == "copy") {
            if (words.size() != 2)
                line.fail("'" + command + "' takes one file",
                          "Name one, in quotes if it has a space");
            test.copy = fs::path(command == "manual" ? "gen/manual" : "gen") /
                        replace_all(words[1], "\\", "/");
        } else {
            test.generator = [&folder = folder_, command, place = test.place,
                              stored = test.stored_input] {
                auto path = folder.find_program({"gen/" + command});
                if (path || folder.find(stored)) return path;
                throw InputError(
                    place, "there is no generator gen/" + command + ", and no " + stored.string(),
                    "Add either, or mend the name");
            };
            test.arguments = {words.begin() + 1, words.end()};
        }
        all.push_back(std::move(test));
    }

    const TaskFolder& folder_;
    bool is_output_only_;
    TpsTests& tests_;
    std::map<std::string, TpsTests::Members> sets_;
    Strings subtasks_;
    std::set<std::string> names_;
    std::string current_;
    std::string prefix_;
    std::size_t count_ = 0;
};

void read_mapping(const fs::path& file, TpsTests& tests) {
    std::map<std::string, std::size_t> indices;
    for (const ScriptLine& line : read_script(file)) {
        const Strings words = split_words(line.text);
        if (words.size() != 2)
            line.fail("is not a subtask and a test", "Write it as 'SUBTASK TEST'");
        const auto [known, is_new] = indices.emplace(words[1], indices.size());
        if (is_new) tests.script.tests.push_back(tps_test(words[1], line.place));
        tests.by_subtask.emplace(words[0], TpsTests::Members{line.place})
            .first->second.tests.insert(known->second);
    }
}

std::string text_or_nothing(const std::optional<fs::path>& file) {
    return file ? std::string(read_text(*file, 64 * kib).view()) : "";
}

}  // namespace

TpsTests read_tps_tests(const TaskFolder& folder, Problem& problem) {
    TpsTests tests;
    tests.script = {.stored_inputs = stored_tps_tests(folder).size(),
                    .header = text_or_nothing(folder.find("gen/input.header")),
                    .footer = text_or_nothing(folder.find("gen/input.footer")),
                    .read_generator = [&](const fs::path& path) {
                        return read_tps_program(folder, path, problem);
                    }};
    if (const auto data = folder.find("gen/data")) {
        GenDataReader(folder, traits_of(problem.task).takes_answers, tests).read(*data);
    } else if (const auto mapping = folder.find("tests/mapping")) {
        read_mapping(*mapping, tests);
    } else {
        throw InputError(folder.root().string(), "has no tests",
                         "Describe them in gen/data, or pass --plain to ignore problem.json");
    }
    return tests;
}

}  // namespace judge::package
