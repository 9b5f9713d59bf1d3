#include "prepare/fingerprint.hpp"

#include "prepare/jury_program.hpp"

namespace judge::prepare {
namespace {

void add_limits(const Limits& limits, Key& key) {
    key.add_numbers(limits.time.count(), limits.memory_bytes, limits.output_bytes,
                    limits.source_bytes, limits.compile_time.count(), limits.compile_memory_bytes,
                    limits.checker_time.count(), limits.checker_memory_bytes,
                    limits.checker_output_bytes, limits.errors_are_output);
}

void add_group(const Group& group, Key& key) {
    const ScorerSettings& scorer = group.scorer;
    const Subtask& subtask = group.subtask;
    key.add(group.name).add_all(scorer.flags).add_all(subtask.requires_groups);
    key.add_numbers(group.first_test, group.end_test, group.subgroups.size(), scorer.stop_on_reject,
                    scorer.custom, scorer.accept_score, scorer.reject_score, scorer.least_score,
                    scorer.most_score, subtask.aggregation, subtask.max_score.value_or(-1),
                    subtask.counts);
    for (const Group& subgroup : group.subgroups) add_group(subgroup, key);
}

void add_test(const Test& test, Key& key) {
    // As saved, since a verdict warns of what had to be undone.
    const auto contents_of = [](const fs::path& file) {
        return file.empty() ? Bytes() : read_file(file);
    };
    key.add(test.name).add(test.checker).add_all(test.arguments).add_all(test.checker_arguments);
    key.add((test.given ? test.given->input : contents_of(test.input)).view());
    key.add((test.given ? test.given->answer : contents_of(test.answer)).view());
    key.add_numbers(test.points.value_or(-1), test.is_worth_nothing, test.sample,
                    test.display_overridden, test.files.size());
    for (const auto& [name, path] : test.files) key.add(name).add(contents_of(path).view());
}

}  // namespace

void add_source(const Source& source, Key& key) {
    add_files(source.files, key.add(source.name).add(source.language).add(source.entry_point));
}

std::string fingerprint_of(const Problem& problem) {
    const WorkDir& work_dir = problem.work_dir;
    Key key;
    key.add(problem.id)
        .add_all(problem.languages)
        .add(work_dir.input_file)
        .add(work_dir.output_file);
    add_limits(problem.limits, key);
    key.add_numbers(work_dir.writable, work_dir.shown_to_checker, problem.aggregation,
                    problem.scored, problem.lower_is_better, problem.protocol,
                    problem.points_are_percent, problem.most_passes, problem.case_sensitive,
                    problem.checkers.size(), problem.interactor.has_value(),
                    problem.scorer.has_value(), problem.included.size(), problem.raw_tests,
                    problem.checker_may_score);
    for (const auto& [from, to] : problem.substitutes) key.add(from).add(to);
    for (const Source& checker : problem.checkers) add_source(checker, key);
    if (problem.interactor) add_source(*problem.interactor, key);
    if (problem.scorer) add_source(*problem.scorer, key);
    add_files(problem.library, key);
    for (const auto& [language, files] : problem.included) add_files(files, key.add(language));
    add_group(problem.root, key);
    for (const Test& test : problem.tests) add_test(test, key);
    return key.hex();
}

}  // namespace judge::prepare
