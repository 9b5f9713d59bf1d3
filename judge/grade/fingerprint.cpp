#include "grade/fingerprint.hpp"

#include "grade/prepared_problem.hpp"

namespace judge::grade {
namespace {

void add_group(const Group& group, Key& key) {
    const ScorerSettings& scorer = group.scorer;
    const Subtask& subtask = group.subtask;
    key.add(group.name).add_all(scorer.flags).add_all(subtask.requires_groups);
    key.add_numbers(group.first_test, group.end_test, group.subgroups.size(), scorer.stop_on_reject,
                    scorer.custom, scorer.accept_score, scorer.reject_score, scorer.least_score,
                    scorer.most_score, subtask.aggregation, subtask.max_score.value_or(-1),
                    subtask.counts);
    if (subtask.threshold) key.add_numbers(*subtask.threshold);
    for (const Group& subgroup : group.subgroups) add_group(subgroup, key);
}

}  // namespace

void add_files(const std::vector<SourceFile>& files, Key& key) {
    key.add(std::to_string(files.size()));
    for (const SourceFile& file : files) key.add(file.name).add(file.contents.view());
}

void add_source(const Source& source, Key& key) {
    add_files(source.files, key.add(source.name).add(source.language).add(source.entry_point));
}

void add_build_rules(const Problem& problem, Key& key) {
    for (const auto& [language, flags] : problem.submission_flags) key.add(language).add_all(flags);
    for (const auto& [language, flags] : problem.jury_flags)
        key.add("jury").add(language).add_all(flags);
    if (problem.grader) key.add(problem.grader->entry).add(problem.grader->submission);
}

const std::string& Fingerprint::of_checking() const {
    const std::lock_guard lock(checking_mutex_);
    if (!checking_.empty()) return checking_;
    const Limits& limits = problem_.limits;
    Key key;
    key.add_all(settings_of(problem_.task)).add_all(problem_.programs().language_definitions);
    key.add_numbers(limits.checker_time.count(), limits.checker_memory_bytes,
                    limits.checker_output_bytes, limits.errors_are_output,
                    problem_.work_dir.writable, problem_.work_dir.shown_to_checker,
                    problem_.protocol, problem_.points_are_percent, problem_.most_passes,
                    problem_.case_sensitive, problem_.scored, problem_.raw_tests);
    if (problem_.outcomes_are_measures) key.add("measures");
    if (problem_.warm_start) key.add("warm start");
    for (const Source* program : problem_.judging_programs()) add_source(*program, key);
    if (!problem_.compares_by_default() || problem_.scorer) add_files(problem_.library, key);
    return checking_ = key.hex();
}

std::string Fingerprint::of_submission_rules() const {
    const Limits& limits = problem_.limits;
    Key key;
    key.add_all(problem_.languages);
    key.add_numbers(limits.time.count(), limits.time_is_derived, limits.memory_bytes,
                    limits.output_bytes, limits.source_bytes, limits.compile_time.count(),
                    limits.compile_memory_bytes, problem_.substitutes.size());
    for (const auto& [from, to] : problem_.substitutes) key.add(from).add(to);
    for (const auto& [language, files] : problem_.included) add_files(files, key.add(language));
    add_build_rules(problem_, key);
    return key.hex();
}

// The files count as saved, since a verdict warns of what had to be undone.
std::string Fingerprint::of_test(const Test& test) const {
    const PinnedFiles& files = problem_.files();
    Key key;
    key.add(test.given ? sha256(test.given->input.view()) : files.hash_of(test.input));
    key.add(test.given ? sha256(test.given->answer.view()) : files.hash_of(test.answer));
    key.add(test.checker).add_all(test.arguments).add_all(test.checker_arguments);
    key.add_numbers(test.is_worth_nothing, test.points.has_value());
    for (const auto& [name, path] : test.files) key.add(name).add(files.hash_of(path));
    return key.hex();
}

const std::string& Fingerprint::whole() const {
    const std::lock_guard lock(whole_mutex_);
    if (!whole_.empty()) return whole_;
    Key key;
    key.add(problem_.id).add(of_checking()).add(of_submission_rules());
    key.add_numbers(problem_.aggregation, problem_.lower_is_better, problem_.checker_may_score,
                    problem_.format == Format::polygon, problem_.scorer.has_value());
    if (problem_.scores_tests) key.add("scores tests");
    if (problem_.scorer) add_source(*problem_.scorer, key);
    add_group(problem_.root, key);
    for (const Test& test : problem_.tests) {
        key.add(test.name).add(of_test(test));
        key.add_numbers(test.points.value_or(-1), test.sample, test.display_overridden,
                        test.full_feedback.value_or(test.sample));
    }
    return whole_ = key.hex();
}

}  // namespace judge::grade
