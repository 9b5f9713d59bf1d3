#include "prepare/single_check.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "grade/checking.hpp"
#include "grade/local_host.hpp"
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

// The output may be a pipe, which can be read only once.
struct OpenFiles {
    Bytes input;
    Bytes answer;
    Bytes output;
};

OpenFiles open_files(const Problem& problem, const Test& test, const CheckFiles& files) {
    const auto open = [](const fs::path& file) {
        return read_file(file, largest_file_bytes, Watch::yes);
    };
    const Bytes input = open(files.input);
    const fs::path answer = files.answer.value_or(test.answer);
    if (answer.empty() && problem.checkers.empty()) {
        throw InputError(files.input.string(), "has no answer to compare the output with",
                         "Name one with --answer");
    }
    return {input, answer.empty() ? Bytes() : open(answer), open(files.output)};
}

CheckResult check_open_files(const Problem& problem, const Test& test, const OpenFiles& files,
                             const auto& check) {
    // Byte for byte, as `judge run` would see it, unless it was plainly saved by something else.
    const Bytes output =
        has_byte_order_mark(files.output.view()) ? problem.as_given(files.output) : files.output;
    const grade::Checked checked =
        check(check::Case{problem.as_given(files.input), problem.as_given(files.answer),
                          test.checker_arguments},
              output);
    if (files.input.is_intact() && files.answer.is_intact() && files.output.is_intact())
        return checked.result;
    throw JudgeError("a file changed while it was checked. Check it again.");
}

}  // namespace

CheckResult check_one(Problem problem, const CheckFiles& files, bool unsafe_no_sandbox) try {
    if ((problem.checkers.empty() && !problem.compares_by_default()) || problem.most_passes > 1) {
        throw InputError(problem.id,
                         "is interactive or multi-pass, so one output cannot be checked",
                         "Grade the program with 'judge run'");
    }
    const Test test = test_for(problem, files.input);
    if (problem.checkers.empty()) {
        return check_open_files(problem, test, open_files(problem, test, files),
                                std::bind_front(grade::compare_with_answer, std::cref(problem)));
    }
    const auto local = grade::start_local_host({1, unsafe_no_sandbox});
    local->runner.warm_up();
    const OpenFiles opened = open_files(problem, test, files);
    // Only the checkers are to be built.
    problem.task = BatchTask();
    problem.scorer.reset();
    const grade::Prepared prepared =
        prepare_problem(std::move(problem), local->context, {.until = Stage::build_programs});
    prepared->require_sound();
    CheckResult result = check_open_files(
        *prepared, test, opened, [&](const check::Case& data, const Bytes& output) {
            return grade::check_output(*prepared, test, data, output, nullptr, local->runner);
        });
    if (prepared->scored && !result.score_fault.empty())
        throw JudgeError(for_anyone("the checker ") + result.score_fault);
    if (result.status != Status::ac && !files.answer && test.answer.empty()) {
        log::info("the checker was given an empty answer; if it needs one, name it with --answer");
    }
    return result;
} catch (const JudgeError& error) {
    return {.status = Status::je, .message = error.message().map(escape_text)};
}

}  // namespace judge::prepare
