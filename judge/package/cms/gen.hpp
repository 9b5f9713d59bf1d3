// The tests and subtasks of a CMS task, from gen/cases.gen, gen/GEN, or else the stored inputs.
#pragma once

#include "package/olympiad/lines.hpp"
#include "package/olympiad/task.hpp"
#include "package/olympiad/tests.hpp"

namespace judge::package {

struct CmsPlan {
    TestScript script;
    /// If the task declares none, one holds all of the tests.
    std::vector<OlympiadSubtask> subtasks;
    bool has_subtasks = false;
    /// For each test, the subtask that it is written in.
    std::vector<std::size_t> owners;
    /// Where a subtask is first said to depend on another, if one is.
    std::string first_dependency;

    /// Adds it to the last subtask, with its codename and its stored files.
    void add_test(ScriptedTest test);
    void add_copy(const std::string& path, const ScriptLine& line);
    void add_subtask(const ScriptLine& line, std::string_view points);
    /// The last subtask is also to have the tests of these, or for `*`, of all.
    void depend_on(const Strings& names, const ScriptLine& line);
    /// Once every subtask is known.
    void resolve_dependencies();

private:
    struct Dependency {
        std::size_t subtask;
        std::string name;
        ScriptLine line;
    };
    std::vector<Dependency> dependencies_;
};

/// Gives the problem its validators, unless it is read only for grading.
CmsPlan read_cms_plan(const TaskFolder& folder, const Yaml& n_input, Reading reading,
                      Problem& problem);

/// A generator or a validator, with the files of limits that task-maker gives it.
Source read_gen_program(const TaskFolder& folder, const fs::path& relative, Problem& problem);

}  // namespace judge::package
