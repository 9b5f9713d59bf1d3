#include "package/cms/gen.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/number.hpp"
#include "package/cms/cases_gen.hpp"

namespace judge::package {
namespace {

constexpr std::size_t most_cms_subtasks = 200;
constexpr double most_cms_tests = 10'000;

// What follows `KEY:` in a comment.
std::optional<std::string> command_in(std::string_view comment, const std::string& key) {
    if (!comment.starts_with(key + ":")) return std::nullopt;
    const std::string_view rest = comment.substr(key.size() + 1);
    return std::string(trim(rest.substr(0, rest.find('#'))));
}

// Says whether it is one. CMS allows blanks before the two that it knows.
bool read_gen_command(std::string_view comment, const ScriptLine& line, CmsPlan& plan) {
    if (const auto points = command_in(trim(comment), "ST")) {
        if (!plan.has_subtasks && !plan.script.tests.empty())
            line.fail("tests come before this first subtask", "Move them below a '#ST:' line");
        plan.add_subtask(line, *points);
    } else if (const auto path = command_in(trim(comment), "COPY")) {
        plan.add_copy(*path, line);
    } else if (const auto name = command_in(comment, "STNAME")) {
        if (!plan.has_subtasks)
            line.fail("there is no subtask to name", "Move it below a '#ST:' line");
        plan.subtasks.back().name = *name;
        plan.subtasks.back().validation.environment.push_back("TM_SUBTASK_NAME=" + *name);
    } else if (const auto names = command_in(comment, "STDEP")) {
        plan.depend_on(split_words(*names), line);
    } else {
        return false;
    }
    return true;
}

bool resembles_a_command(std::string_view comment) {
    const std::size_t colon = comment.find(':');
    if (colon == comment.npos) {
        const Strings words = split_words(comment);
        return words.size() > 1 && has({"ST", "COPY", "STNAME", "STDEP"}, words.front());
    }
    return has({"st", "copy", "stname", "stdep"}, to_lower(trim(comment.substr(0, colon))));
}

void read_gen(const fs::path& file, const TaskFolder& folder, CmsPlan& plan, Strings& warnings) {
    const auto generator = [&folder] {
        return folder.find_program({"gen/generator", "gen/generatore"});
    };
    for (const ScriptLine& line : read_script(file)) {
        const std::size_t hash = std::min(line.text.find('#'), line.text.size());
        const std::string_view comment =
            trim(std::string_view(line.text).substr(std::min(hash + 1, line.text.size())));
        if (hash == 0) {
            if (!read_gen_command(std::string_view(line.text).substr(1), line, plan) &&
                resembles_a_command(comment))
                warnings.push_back(line.place +
                                   ": is only a comment. Write a command as in '#ST: 30': in "
                                   "capitals, with a colon, and with no blank after the '#'.");
            continue;
        }
        if (comment.starts_with("ST:") || comment.starts_with("COPY:"))
            line.fail("has both a test and a command", "Put each on a line of its own");
        plan.add_test({.place = line.place,
                       .generator = generator,
                       .arguments = split_words(line.text.substr(0, hash))});
    }
}

std::size_t count_stored_inputs(const TaskFolder& folder) {
    return static_cast<std::size_t>(
        std::ranges::count_if(folder.list("input"), [](const fs::path& file) {
            const std::string stem = to_lower(file.stem().native());
            return suffix_of(file) == ".txt" && stem.starts_with("input") && stem.size() > 5 &&
                   std::ranges::all_of(stem.substr(5), is_digit);
        }));
}

// The validator is told the subtask's number from 1, or 0 if the task has no script.
void add_lone_validator(const TaskFolder& folder, bool has_script, CmsPlan& plan,
                        Problem& problem) {
    const auto path = folder.find_program({"gen/validator", "gen/valida"});
    if (!path) return;
    problem.validators.push_back(
        {read_gen_program(folder, *path, problem), InputValidator::Kind::task_maker});
    for (std::size_t index = 0; index < plan.subtasks.size(); ++index) {
        plan.subtasks[index].validation.calls = {ValidatorCall{
            0, {InputValidator::task_maker_input, std::to_string(has_script ? index + 1 : 0)}}};
    }
}

}  // namespace

void CmsPlan::add_test(ScriptedTest test) {
    const std::size_t index = script.tests.size();
    if (static_cast<double>(index) >= most_cms_tests)
        throw InputError(test.place,
                         "there are more than " + format_number(most_cms_tests) + " tests",
                         "Use fewer");
    if (subtasks.empty()) subtasks.push_back({.validation = {.environment = {"TM_SUBTASK=0"}}});
    const std::string number = std::to_string(index);
    test.codename = std::string(3 - std::min<std::size_t>(number.size(), 3), '0') + number;
    test.stored_input = "input/input" + number + ".txt";
    test.stored_answer = "output/output" + number + ".txt";
    script.tests.push_back(std::move(test));
    subtasks.back().tests.insert(index);
    owners.push_back(subtasks.size() - 1);
}

void CmsPlan::add_copy(const std::string& path, const ScriptLine& line) {
    const fs::path file = fs::path(replace_all(path, "\\", "/")).lexically_normal();
    if (file.empty()) line.fail("names no file to copy", "Give its path from the task's folder");
    // The examples of the statement are the only tests that contestants are sure to have seen.
    const bool is_example = has({"testo", "statement", "att"}, to_lower(file.begin()->native())) &&
                            (!has_subtasks || subtasks.back().points == 0);
    add_test({.place = line.place, .copy = file, .sample = is_example});
}

void CmsPlan::add_subtask(const ScriptLine& line, std::string_view points) {
    if (subtasks.size() == most_cms_subtasks)
        line.fail("there are more than " + std::to_string(most_cms_subtasks) + " subtasks",
                  "Use fewer");
    has_subtasks = true;
    subtasks.push_back(
        {.name = "subtask" + std::to_string(subtasks.size() + 1),
         .place = line.place,
         .points = require_number(points, 0, most_subtask_points, line.place),
         .validation = {.environment = {"TM_SUBTASK=" + std::to_string(subtasks.size())}}});
}

void CmsPlan::depend_on(const Strings& names, const ScriptLine& line) {
    if (!has_subtasks)
        line.fail("there is no subtask yet", "Move it below the line that opens one");
    if (first_dependency.empty()) first_dependency = line.place;
    for (const std::string& name : names)
        dependencies_.push_back({subtasks.size() - 1, name, line});
}

void CmsPlan::resolve_dependencies() {
    Strings names;
    for (const OlympiadSubtask& subtask : subtasks) names.push_back(subtask.name);
    std::vector<std::set<std::size_t>> includes(subtasks.size());
    for (const auto& [subtask, name, line] : dependencies_) {
        if (name != "*" && !has(names, name))
            line.fail("there is no subtask '" + name + "'",
                      suggest(name, names, "Use one of: " + list_some(names, 20)));
        for (std::size_t other = 0; other < names.size(); ++other) {
            if (name == "*" || name == names[other]) includes[subtask].insert(other);
        }
    }
    for (std::size_t through = 0; through < includes.size(); ++through) {
        for (std::set<std::size_t>& own : includes) {
            if (&own != &includes[through] && own.contains(through))
                own.insert(includes[through].begin(), includes[through].end());
        }
    }
    for (std::size_t subtask = 0; subtask < includes.size(); ++subtask) {
        for (std::size_t test = 0; test < owners.size(); ++test) {
            if (includes[subtask].contains(owners[test])) subtasks[subtask].tests.insert(test);
        }
    }
}

Source read_gen_program(const TaskFolder& folder, const fs::path& relative, Problem& problem) {
    Source program = folder.read_program(relative, problem);
    for (const char* name : {"limiti.yaml", "constraints.yaml"})
        folder.add_data_file("gen", name, program);
    return program;
}

CmsPlan read_cms_plan(const TaskFolder& folder, const Yaml& n_input, Reading reading,
                      Problem& problem) {
    CmsPlan plan;
    plan.script.stored_inputs = count_stored_inputs(folder);
    plan.script.read_generator = [&](const fs::path& path) {
        return read_gen_program(folder, path, problem);
    };
    const auto stated = n_input.number(0, most_cms_tests);
    const auto cases = folder.find("gen/cases.gen");
    const auto gen = folder.find("gen/GEN");
    if (cases) {
        read_cases_gen(*cases, folder, reading, plan, problem);
    } else if (gen) {
        read_gen(*gen, folder, plan, problem.warnings);
    } else {
        const std::size_t count =
            stated ? static_cast<std::size_t>(*stated) : plan.script.stored_inputs;
        for (std::size_t index = 0; index < count; ++index)
            plan.add_test({.place = stated ? n_input.place() : folder.root().string()});
    }
    if (plan.script.tests.empty()) {
        throw InputError(cases.value_or(gen.value_or(folder.root())).string(), "has no tests",
                         "Describe them in gen/GEN, store them as input/input0.txt and so on, or "
                         "pass --plain to ignore task.yaml");
    }
    if (stated && *stated != static_cast<double>(plan.script.tests.size()))
        n_input.fail("the task describes " + std::to_string(plan.script.tests.size()) + " tests",
                     "Mend the number");
    plan.resolve_dependencies();
    if (!cases && reading != Reading::for_grading)
        add_lone_validator(folder, gen.has_value(), plan, problem);
    return plan;
}

}  // namespace judge::package
