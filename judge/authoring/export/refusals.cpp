#include "authoring/export/refusals.hpp"

#include "authoring/export/scan.hpp"
#include "authoring/export/scoring.hpp"
#include "base/error.hpp"

namespace judge::authoring {
namespace {

// Each of these would change verdicts or scores. Every olympiad task has at least one.
void refuse_olympiad_features(const Problem& problem, Version version) {
    const auto refuse_feature = [&](const std::string& feature) {
        refuse(problem, "", version, feature,
               "Grade it here as it is, or rewrite it as an ICPC package");
    };
    const TaskTraits& traits = traits_of(problem.task);
    if (traits.takes_answers) refuse_feature("which of a submission's files answers which test");
    if (std::holds_alternative<CommunicationTask>(problem.task))
        refuse_feature("a communication task, with its manager and FIFOs");
    if (!problem.is_olympiad()) return;
    if (problem.grader) refuse_feature("a grader that is built as CMS builds it");
    refuse_feature(problem.checkers.empty()
                       ? "CMS's comparison, white_diff"
                       : "a CMS checker (" + problem.checkers.front().name + ")");
}

void refuse_for_either(const Problem& problem, Version version) {
    refuse_olympiad_features(problem, version);
    const auto* batch = std::get_if<BatchTask>(&problem.task);
    for (const std::string& file :
         batch != nullptr ? Strings{batch->input_file, batch->output_file} : Strings()) {
        if (file.empty()) continue;
        refuse(problem, "problem.xml", version, "input or output through a file (" + file + ")",
               "Change the problem and its solutions to use the standard streams");
    }
    for (const std::uint64_t bytes : {problem.limits.memory_bytes, problem.limits.output_bytes}) {
        if (bytes % mib == 0) continue;
        refuse(problem, "", version, "a limit of " + std::to_string(bytes) + " bytes",
               "Make the memory and output limits whole numbers of MiB");
    }
    if (!problem.scored || problem.protocol != Protocol::testlib) return;
    for (const Source* program : problem.judging_programs()) {
        if (!program->mentions({"quitp", "(_points", "_pc(", "\"points", "'points"})) continue;
        refuse(problem, program->name, version, "the points that a testlib checker gives",
               "Rewrite it as an output validator that writes score.txt");
    }
}

// A legacy checker works in its own folder, and a newer one among the submission's files.
void refuse_checker_data(const Problem& problem, const Source& program) {
    const std::string file = data_file_of(program);
    if (file.empty()) return;
    refuse(problem, program.name + "/" + file, Version::v2025_09,
           "a file that the output validator opens in its working folder",
           use_other_version(Version::v2025_09));
}

void refuse_for_2025_09(const Problem& problem) {
    const auto refuse_feature = [&](const std::string& where, const std::string& feature) {
        refuse(problem, where, Version::v2025_09, feature, use_other_version(Version::v2025_09));
    };
    if (problem.scored && problem.aggregation == Aggregation::legacy_scorers)
        refuse_feature("data", "scoring by the graders and grader_flags of testdata.yaml");
    if (!problem.scored && looks_past_first_failure(problem.root))
        refuse_feature("data", "a verdict that on_reject or grader_flags of testdata.yaml decides");
    if (problem.scored && problem.lower_is_better) refuse_feature("problem.yaml", "objective: min");
    if (problem.checkers.size() > 1)
        refuse_feature("output_validators", "several output validators");
    if (problem.format != Format::icpc_legacy) return;
    for (const Source* program : problem.judging_programs()) refuse_checker_data(problem, *program);
}

void refuse_subtasks(const Problem& problem, const Group& group) {
    const auto refuse_feature = [&](const std::string& feature) {
        refuse(problem, group.name, Version::legacy, feature, use_other_version(Version::legacy));
    };
    const Subtask& rules = group.subtask;
    if (!rules.counts) return;
    if (!rules.requires_groups.empty())
        refuse_feature("a group that depends on another (require_pass)");
    if (!rules.max_score) refuse_feature("max_score: unbounded");
    const bool is_pass_fail = rules.aggregation == Subtask::ScoreAggregation::pass_fail;
    if (is_pass_fail && !group.subgroups.empty())
        refuse_feature("score_aggregation: pass-fail over other groups");
    for (const Group& subgroup : group.subgroups) refuse_subtasks(problem, subgroup);
    if (is_pass_fail || !group.subgroups.empty() || problem.protocol != Protocol::icpc) return;
    for (const Source* program : problem.judging_programs()) {
        if (!program->mentions({"score.txt", "score_multiplier", ".score("})) continue;
        refuse_feature("an output validator that gives part of a test's points (" + program->name +
                       ")");
    }
}

void refuse_for_legacy(const Problem& problem) {
    const auto refuse_feature = [&](const std::string& where, const std::string& feature) {
        refuse(problem, where, Version::legacy, feature, use_other_version(Version::legacy));
    };
    if (problem.most_passes > 1) refuse_feature("problem.yaml", "type: multi-pass");
    if (!problem.languages.empty()) refuse_feature("problem.yaml", "a list of languages");
    if (problem.included.contains("default"))
        refuse_feature("include/default", "files included in every language");
    for (const Test& test : problem.tests) {
        if (!test.arguments.empty()) refuse_feature(test.name, "args for the submission");
        if (!test.files.empty()) refuse_feature(test.name, "a test's .files");
    }
    if (problem.aggregation == Aggregation::subtasks) refuse_subtasks(problem, problem.root);
}

}  // namespace

void refuse(const Problem& problem, const std::string& where, Version version,
            const std::string& feature, const std::string& remedy) {
    throw InputError(problem.id + (where.empty() ? "" : ": " + where),
                     std::string("the ") + name_of(version) + " format cannot express " + feature,
                     remedy);
}

std::string use_other_version(Version version) {
    return std::string("Export it with --format ") +
           name_of(version == Version::legacy ? Version::v2025_09 : Version::legacy);
}

void refuse_inexpressible(const Problem& problem, Version version) {
    refuse_for_either(problem, version);
    if (version == Version::legacy) {
        refuse_for_legacy(problem);
    } else {
        refuse_for_2025_09(problem);
    }
}

}  // namespace judge::authoring
