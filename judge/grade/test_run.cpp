#include "grade/test_run.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/stamp.hpp"
#include "grade/replay.hpp"
#include "grade/retiming.hpp"
#include "grade/test_files.hpp"

namespace judge::grade {
namespace {

// Why the checker may not have another pass, if it may not.
std::string next_pass_fault(const Problem& problem, Status status, int pass) {
    if (status == Status::wa) return "the checker wrote nextpass.in but rejected the output";
    if (status != Status::ac || pass < problem.most_passes) return "";
    if (problem.most_passes == 1)
        return "the checker wrote nextpass.in, but the type is not multi-pass";
    return "the checker asked for more than " + std::to_string(problem.most_passes) + " passes";
}

TestResult run_passes(const TestJob& job, check::Case data) {
    TestResult most;
    for (int pass = 1;; ++pass) {
        auto [result, judgement] = run_and_retime(job, data);
        if (result.excerpts && traits_of(job.problem.task).has_dialogue)
            add_dialogue(job, data, result);
        if (result.excerpts) result.excerpts->pass = static_cast<std::size_t>(pass);
        result.time = most.time = std::max(most.time, result.time);
        result.wall_time = most.wall_time = std::max(most.wall_time, result.wall_time);
        result.memory_bytes = most.memory_bytes = std::max(most.memory_bytes, result.memory_bytes);
        result.attempts = most.attempts = std::max(most.attempts, result.attempts);
        const std::string fault =
            judgement.next_input ? next_pass_fault(job.problem, result.status, pass) : "";
        if (!fault.empty()) static_cast<CheckResult&>(result) = {Status::je, for_anyone(fault)};
        if (result.status != Status::ac && job.problem.most_passes > 1) {
            result.message = for_anyone("pass " + std::to_string(pass) + ": ") + result.reason();
        }
        if (result.status != Status::ac || !judgement.next_input) return result;
        data.input = *judgement.next_input;
        data.feedback = std::move(judgement.feedback);
    }
}

TestResult run_on_files(const TestJob& job, const ReadFile& read) {
    Strings warnings;
    const check::Case data = read_case(job.problem, job.test, read, warnings);
    TestResult result = run_passes(job, data);
    if (result.status != Status::ac && !job.problem.raw_tests) warn_of_zeros(data, warnings);
    append(result.warnings, warnings);
    return result;
}

// Such a test must be opened, or nothing would notice that it has changed.
bool were_linked_later(const Test& test, const Test& other, const PinnedFiles& files) {
    const auto differ = [&files](const auto& one, const auto& two) {
        return files.known_to_differ(one.second, two.second);
    };
    return files.known_to_differ(test.input, other.input) ||
           files.known_to_differ(test.answer, other.answer) ||
           !std::ranges::equal(test.files, other.files, std::not_fn(differ));
}

}  // namespace

TestResult run_test(const TestJob& job) {
    try {
        TestResult result = job.problem.files().reading(
            [&job](const ReadFile& read) { return run_on_files(job, read); });
        log::debug(job.test.name + ": " + name_of(result.status));
        return result;
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        TestResult failure{{.status = Status::je, .message = message_of(error).map(escape_text)}};
        failure.our_fault = true;
        return failure;
    }
}

std::vector<std::size_t> find_duplicates(const PreparedProblem& problem) {
    std::map<std::array<Strings, 3>, std::size_t> first_with;
    std::vector<std::size_t> duplicates;
    for (const Test& test : problem.tests) {
        // Each test of an output-only task has an answer file of its own.
        Strings files = test.given || traits_of(problem.task).takes_answers
                            ? Strings{test.name}
                            : Strings{inode_of(test.input), inode_of(test.answer), test.checker,
                                      test.is_worth_nothing ? "0" : ""};
        for (const auto& [name, path] : test.files) append(files, {name, inode_of(path)});
        const std::array key{std::move(files), test.arguments, test.checker_arguments};
        const std::size_t own = duplicates.size();
        const std::size_t first = first_with.emplace(key, own).first->second;
        const bool is_copy =
            first != own && !were_linked_later(test, problem.tests[first], problem.files());
        duplicates.push_back(is_copy ? first : own);
    }
    return duplicates;
}

}  // namespace judge::grade
