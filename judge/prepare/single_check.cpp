#include "prepare/single_check.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "grade/checking.hpp"
#include "prepare/prepare.hpp"

namespace judge::prepare {
namespace {

Test test_for(const Problem& problem, const fs::path& input) {
    if (const Test* own = problem.test_with_input(input)) return *own;
    std::error_code ignored;
    Test test{.input = input, .checker_arguments = problem.checker_arguments};
    for (const char* suffix : {".ans", ".a"}) {
        const fs::path beside = fs::path(input).replace_extension(suffix);
        if (test.answer.empty() && fs::exists(beside, ignored)) test.answer = beside;
    }
    return test;
}

// Byte for byte, as `judge run` would see it, unless it was plainly saved by something else.
Bytes read_output(const fs::path& path, const Problem& problem) {
    const Bytes output = read_file(path);
    return has_byte_order_mark(output.view()) ? problem.as_given(output) : output;
}

check::Case read_case(const Problem& problem, const Test& test, const CheckFiles& files) {
    const fs::path answer = files.answer.value_or(test.answer);
    check::Case data{.input = problem.read_test_file(files.input),
                     .arguments = test.checker_arguments};
    if (!answer.empty()) {
        data.answer = problem.read_test_file(answer);
    } else if (problem.checkers.empty()) {
        throw InputError(files.input.string(), "has no answer to compare the output with",
                         "Name one with --answer");
    }
    return data;
}

}  // namespace

CheckResult check_one(Problem problem, const CheckFiles& files, bool unsafe_no_sandbox) try {
    if ((problem.interactor && problem.checkers.empty()) || problem.most_passes > 1) {
        throw InputError(problem.id,
                         "is interactive or multi-pass, so one output cannot be checked",
                         "Grade the program with 'judge run'");
    }
    const Test test = test_for(problem, files.input);
    if (problem.checkers.empty()) {
        const check::Case data = read_case(problem, test, files);
        return grade::compare_with_answer(problem, data, read_output(files.output, problem)).result;
    }
    grade::Context context(1, unsafe_no_sandbox);
    context.first_worker().jury_box();  // Starts up while we read.
    const check::Case data = read_case(problem, test, files);
    const Bytes output = read_output(files.output, problem);
    const grade::ReadyProblem ready = for_checking(std::move(problem), context);
    if (!ready.fault.empty()) throw JudgeError(ready.fault);
    CheckResult result =
        grade::check_output(ready, test, data, output, nullptr, context.first_worker()).result;
    if (ready.scored && !result.score_fault.empty())
        throw JudgeError("the checker " + result.score_fault);
    if (result.status != Status::ac && !files.answer && test.answer.empty()) {
        log::info("the checker was given an empty answer; if it needs one, name it with --answer");
    }
    return result;
} catch (const JudgeError& error) {
    return {.status = Status::je, .message = escape_text(error.what())};
}

}  // namespace judge::prepare
