// What CMS, task-maker and TPS agree on: how a task is run, and how its subtasks are scored.
#pragma once

#include <set>

#include "base/yaml.hpp"
#include "model/problem.hpp"

namespace judge::package {

constexpr double most_subtask_points = 1e9;

struct OlympiadSubtask {
    std::string name;
    /// Where it is declared, for messages.
    std::string place;
    double points = 0;
    /// Indices into the task's tests. A test may be in several subtasks.
    std::set<std::size_t> tests;
    ValidatorArguments validation;
    std::optional<double> threshold;
};

/// A problem with CMS's rules, and nothing else yet. Submissions are named after `name`.
Problem olympiad_problem(Format format, const fs::path& folder, const Yaml& name);

/// `memory_unit_bytes` is what the second is stated in. The task type must be set.
void read_olympiad_limits(const Yaml& time, const Yaml& memory, std::uint64_t memory_unit_bytes,
                          Problem& problem);
/// Empty for a standard stream.
std::string read_stream_file(const Yaml& name);
std::size_t read_process_count(const Yaml& count);

/// Adds the subtask's calls to the test's own.
void add_validation(const ValidatorArguments& validation, Test& test);

/// Each subtask becomes a group, with its own entry for each of its tests. These are named by their
/// codenames. The checker and the task type must be set.
void arrange_subtasks(std::vector<Test> tests, const std::vector<OlympiadSubtask>& subtasks,
                      Subtask::ScoreAggregation aggregation, Problem& problem);
/// CMS's Sum, which has no subtasks.
void arrange_sum(std::vector<Test> tests, double points_each, Problem& problem);

/// Whether its tests need answers. A manager is given none.
bool needs_answers(const Problem& problem);

}  // namespace judge::package
