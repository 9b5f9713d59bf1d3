#include "verify/audit/probing.hpp"

#include <algorithm>
#include <atomic>

#include "verify/audit/output_mutation.hpp"

namespace judge::verify {
namespace {

constexpr std::size_t most_probed_tests = 10;
constexpr Duration least_patience = std::chrono::seconds(10);

struct Probe {
    const Test* test;
    OutputMutation mutation;
    /// What the sound output got, if the mutation was made to one.
    std::optional<CheckResult> sound;
    TestResult result;
};

// The default comparison is sound, but a mistyped tolerance can make it accept anything.
bool is_worth_probing(const Test& test, const Problem& problem) {
    return !problem.compares_by_default() ||
           std::ranges::any_of(test.checker_arguments, [](const std::string& argument) {
               return argument.ends_with("_tolerance");
           });
}

// Spread over the smaller tests, since each is checked some twenty times.
std::vector<const Test*> choose_tests(VerifyContext& context) {
    constexpr std::uint64_t small_bytes = 256 * kib;
    constexpr std::size_t fewest = 3;
    std::multimap<std::uint64_t, const Test*> by_size;
    std::set<std::string> keys;
    for (const Test& test : context.problem.tests) {
        if (!is_worth_probing(test, context.problem) ||
            !keys.insert(context.problem.fingerprint().of_test(test)).second)
            continue;
        by_size.emplace(
            context.digests.of(test.input).bytes + context.digests.of(sound_output_of(test)).bytes,
            &test);
    }
    std::vector<const Test*> small;
    for (const auto& [bytes, test] : by_size) {
        if (bytes <= small_bytes || small.size() < fewest) small.push_back(test);
    }
    if (small.size() <= most_probed_tests) return small;
    std::vector<const Test*> chosen(most_probed_tests);
    for (std::size_t index = 0; index < most_probed_tests; ++index)
        chosen[index] = small[index * (small.size() - 1) / (most_probed_tests - 1)];
    return chosen;
}

std::vector<OutputMutation> mutations_of_file(const fs::path& file,
                                              const grade::PreparedProblem& problem) {
    return problem.files().reading([&](const grade::ReadFile& read) {
        return mutations_of(problem.as_given(read(file)).view());
    });
}

std::vector<Probe> list_probes(VerifyContext& context, CheckerCalls& calls) {
    constexpr std::uint64_t largest_mutated_bytes = 4 * mib;
    const Problem& problem = context.problem;
    std::vector<Probe> probes;
    Duration patience = least_patience;
    for (const Test* test : choose_tests(context)) {
        const fs::path& file = sound_output_of(*test);
        TestResult sound;
        if (traits_of(problem.task).has_model_outputs && problem.most_passes == 1 && !file.empty())
            sound = calls.check_file(*test, file);
        if (sound.status == Status::je) continue;  // The audit of the answers has said so.
        patience = std::max(patience, 50 * sound.wall_time);
        const bool can_mutate =
            sound.status == Status::ac && context.digests.of(file).bytes <= largest_mutated_bytes;
        for (OutputMutation& mutation :
             can_mutate ? mutations_of_file(file, context.problem) : nonsense())
            probes.push_back({test, std::move(mutation),
                              can_mutate ? std::optional<CheckResult>(sound) : std::nullopt});
    }
    if (problem.compares_by_default())
        std::erase_if(probes,
                      [](const Probe& probe) { return probe.mutation.kind != &changed_token; });
    calls.shorten_time_limit(patience);
    return probes;
}

// A score that grading would refuse leaves a contestant without a verdict, as a crash does.
void hold_to_scoring_rules(Probe& probe, const Problem& problem) {
    CheckResult& result = probe.result;
    if (!problem.scored || result.status == Status::je) return;
    const bool has_subtasks = problem.aggregation == Aggregation::subtasks;
    std::string fault = result.score_fault.jury;
    if (has_subtasks && problem.protocol == Protocol::icpc && result.score) {
        if (*result.score < 0) fault = "gave the negative score " + format_number(*result.score);
        if (result.status == Status::wa) fault = "gave a score to an output that it rejected";
    }
    if (fault.empty()) return;
    const bool counts = !has_subtasks || !probe.test->sample;
    result = {counts ? Status::je : Status::skip, for_jury("the checker " + fault)};
}

// One hang is finding enough, and each takes long.
void run_probes(std::vector<Probe>& probes, VerifyContext& context, CheckerCalls& calls) {
    std::atomic<bool> hung = false;
    Progress::Stage stage(context.grading.progress(), "probing the checker", probes.size());
    context.grading.pool().for_each(probes.size(), [&](std::size_t index) {
        if (hung) return;
        Probe& probe = probes[index];
        const std::string& output = probe.mutation.output;
        probe.result =
            calls.check(*probe.test, sha256(output),
                        [&output](const grade::ReadFile& /*read*/) { return Bytes(output); });
        stage.step();
        if (probe.result.status == Status::je && probe.result.wall_time > least_patience / 10)
            hung = true;
        hold_to_scoring_rules(probe, context.problem);
    });
}

// In a scored problem, a checker may punish a mutation without rejecting it.
bool went_unnoticed(const Probe& probe, const Problem& problem) {
    const CheckResult& result = probe.result;
    if (result.status != Status::ac) return false;
    if (!problem.scored || !result.score) return true;
    if (!probe.sound || !probe.sound->score) return *result.score != 0 && !problem.lower_is_better;
    return problem.lower_is_better ? *result.score <= *probe.sound->score
                                   : *result.score != 0 && *result.score >= *probe.sound->score;
}

std::string describe(const OutputMutation& mutation) {
    return mutation.kind->description +
           (mutation.detail.empty() ? "" : " (" + mutation.detail + ")");
}

bool is_declared_harmless(const MutationKind& kind, const Problem& problem) {
    return std::ranges::any_of(problem.self_tests.valid_outputs, [&kind](const Test& test) {
        return to_lower(fs::path(test.name).filename().native()) == kind.name;
    });
}

// One finding of each sort for all the probes of one kind.
void report(const std::vector<const Probe*>& probes, VerifyContext& context) {
    const Problem& problem = context.problem;
    const auto subject_of = [&problem](const Probe& probe) {
        return Subject{probe.test->name, program_that_judges(*probe.test, problem)};
    };
    const auto crash = std::ranges::find_if(
        probes, [](const Probe* probe) { return probe->result.status == Status::je; });
    if (crash != probes.end()) {
        // A grader writes the output, so a checker may rightly give up on one that it cannot write.
        context.findings.add(
            problem.grader ? Severity::warning : Severity::error, "checker-failed",
            subject_of(**crash),
            with_remedy(
                "given " + describe((*crash)->mutation) + ", " + (*crash)->result.message.jury,
                "Mend it: it must reject any wrong output, however strange"));
    }
    const auto unnoticed = [&problem](const Probe* probe) {
        return went_unnoticed(*probe, problem);
    };
    const auto first = std::ranges::find_if(probes, unnoticed);
    const MutationKind& kind = *probes.front()->mutation.kind;
    if (first == probes.end() || is_declared_harmless(kind, problem)) return;
    const auto count = static_cast<std::size_t>(std::ranges::count_if(probes, unnoticed));
    const bool accepts_anything = &kind == &junk_mutation && count == probes.size();
    context.findings.add(
        accepts_anything ? Severity::error : Severity::warning, "checker-too-lenient",
        subject_of(**first),
        with_remedy(
            std::string(traits_of(problem.task).judged_by) + " accepts " +
                describe((*first)->mutation) + ", in " + std::to_string(count) + " of " +
                std::to_string(probes.size()) + " tries",
            std::string(problem.compares_by_default() ? "Lower the float tolerance in its arguments"
                                                      : "Tighten it") +
                (!traits_of(problem.task).has_model_outputs || problem.is_olympiad()
                     ? ""
                     : std::string("; if such an output can be right, add one as valid_output/") +
                           kind.name + ".out")));
}

}  // namespace

void probe_checker(VerifyContext& context, CheckerCalls& calls) {
    std::vector<Probe> probes = list_probes(context, calls);
    run_probes(probes, context, calls);
    std::map<std::string, std::vector<const Probe*>> by_kind;
    for (const Probe& probe : probes) by_kind[probe.mutation.kind->name].push_back(&probe);
    for (const auto& [name, of_one_kind] : by_kind) report(of_one_kind, context);
}

}  // namespace judge::verify
