#include "grade/test_run.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/stamp.hpp"
#include "check/excerpt.hpp"
#include "grade/checking.hpp"
#include "grade/fair_execution.hpp"
#include "grade/run_outcome.hpp"
#include "grade/test_files.hpp"

namespace judge::grade {
namespace {

bool wrote_a_file_instead(const Problem& problem, const Execution& execution) {
    return !problem.interactor && problem.work_dir.output_file.empty() &&
           execution.outcome.file_bytes > 0 && execution.output.view().empty();
}

Checked check_execution(const TestJob& job, const check::Case& data, const Execution& execution) {
    const ReadyProblem& problem = job.problem;
    std::optional<check::Judgement> interactor = execution.interactor;
    if (interactor) settle_score(problem, job.test, interactor->result);
    if (interactor && (interactor->result.status != Status::ac || problem.checkers.empty())) {
        return {*interactor};
    }
    Checked checked =
        check_output(problem, job.test, data, execution.output, &job.submission, job.worker);
    if (execution.output_missing && checked.result.status == Status::wa) {
        checked.result.message =
            "the program wrote no file " + escape_line(problem.work_dir.output_file);
    }
    if (checked.result.status == Status::wa && wrote_a_file_instead(problem, execution)) {
        checked.result.message = checked.result.reason() +
                                 "; the program wrote a file and printed nothing. If the "
                                 "problem has named files, pass --input-file and --output-file";
    }
    if (interactor && interactor->result.score && checked.result.status == Status::ac &&
        !checked.result.score) {
        checked.result = interactor->result;
    }
    return checked;
}

struct Pass {
    TestResult result;
    check::Judgement judgement;
};

Pass run_pass(TestJob job, const check::Case& data) {
    const Execution execution = execute_fairly(job, data);
    const EndedRun run{execution.outcome, job.limits, job.submission};
    TestResult result = interpret_run(run);
    Checked checked;
    if (result.status == Status::ac || execution.interactor) {
        checked = check_execution(job, data, execution);
        apply_check(checked.result, run, result);
    } else if (job.problem.interactor && execution.outcome.stop == sandbox::Stop::wall_time) {
        result.message += "; does it flush its output before it waits for a reply?";
    }
    if (result.status == Status::wa && !job.problem.checkers.empty() && !job.problem.interactor) {
        std::tie(checked.answer_offset, checked.output_offset) =
            check::locate_fault(result.message, data.answer.view(), execution.output.view());
    }
    if (result.status != Status::ac) {
        result.excerpts = {check::excerpt_around(execution.output.view(), checked.output_offset),
                           check::excerpt_around(data.answer.view(), checked.answer_offset),
                           check::excerpt_ends(execution.outcome.read_errors().view())};
    }
    return {std::move(result), std::move(checked)};
}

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
        auto [result, judgement] = run_pass(job, data);
        result.time = most.time = std::max(most.time, result.time);
        result.wall_time = most.wall_time = std::max(most.wall_time, result.wall_time);
        result.memory_bytes = most.memory_bytes = std::max(most.memory_bytes, result.memory_bytes);
        const std::string fault =
            judgement.next_input ? next_pass_fault(job.problem, result.status, pass) : "";
        if (!fault.empty()) static_cast<CheckResult&>(result) = {Status::je, fault};
        if (result.status != Status::ac && job.problem.most_passes > 1) {
            result.message = "pass " + std::to_string(pass) + ": " + result.reason();
        }
        if (result.status != Status::ac || !judgement.next_input) return result;
        data.input = *judgement.next_input;
        data.feedback = std::move(judgement.feedback);
    }
}

}  // namespace

TestResult run_test(const TestJob& job) {
    try {
        Strings warnings;
        const check::Case data = read_case(job.problem, job.test, warnings);
        TestResult result = run_passes(job, data);
        if (result.status != Status::ac && !job.problem.raw_tests) warn_of_zeros(data, warnings);
        append(result.warnings, warnings);
        log::debug(job.test.name + ": " + name_of(result.status));
        return result;
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        TestResult failure{{.status = Status::je, .message = escape_text(error.what())}};
        failure.our_fault = true;
        return failure;
    }
}

std::vector<std::size_t> find_duplicates(const std::vector<Test>& tests) {
    std::map<std::array<Strings, 3>, std::size_t> first_with;
    std::vector<std::size_t> duplicates;
    for (const Test& test : tests) {
        Strings files = test.given ? Strings{test.name}
                                   : Strings{inode_of(test.input), inode_of(test.answer),
                                             test.checker, test.is_worth_nothing ? "0" : ""};
        for (const auto& [name, path] : test.files) append(files, {name, inode_of(path)});
        const std::array key{std::move(files), test.arguments, test.checker_arguments};
        duplicates.push_back(first_with.emplace(key, duplicates.size()).first->second);
    }
    return duplicates;
}

}  // namespace judge::grade
