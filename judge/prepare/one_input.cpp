#include "prepare/one_input.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "prepare/ad_hoc_tests.hpp"
#include "prepare/prepare.hpp"
#include "prepare/reference.hpp"

namespace judge::prepare {
namespace {

// The verdict that `judge run` gives when the problem is at fault.
Verdict judge_error(const Problem& problem, const Source& source, const std::string& test,
                    const Message& fault, grade::Context& context) {
    const Problem bare{.id = problem.id, .limits = problem.limits, .tests = {{.name = test}}};
    return grade::grade(*with_fault(bare, fault), source, {}, context);
}

}  // namespace

Verdict grade_one_input(const Problem& problem, const Source& source, const OneInput& files,
                        const grade::Options& options, grade::Context& context) {
    const Bytes input = read_file(files.input == "-" ? "/dev/stdin" : files.input).detached();
    const Test* own = problem.test_with_input(files.input);
    std::optional<Bytes> answer;
    if (!files.answer.empty()) {
        answer = read_file(files.answer).detached();
    } else if (own != nullptr && !own->answer.empty() && files.solver.empty()) {
        answer = read_file(own->answer).detached();
    }
    const auto reference =
        answer ? std::nullopt : find_reference_solver(problem, files.solver, context);
    if (!answer && !reference) {
        throw InputError(
            files.input,
            "has no answer, and " + problem.id + " has no accepted solver that runs here",
            "Name the answer with --answer, or a correct program with --solver");
    }

    try {
        const AdHocTests ad_hoc(problem, reference, context);
        NewTest made = ad_hoc.admit(files.input == "-" ? "stdin" : files.input, input);
        Strings warnings;
        if (made.rejection) {
            warnings.push_back(
                escape_line(files.input + " is invalid: " + describe(*made.rejection)));
            log::warning(warnings.back());
        }
        if (own != nullptr) made.test = *own;
        if (answer) {
            write_file_at(made.folder->fd(), "answer", answer->view());
            made.test.answer = made.folder->path() / "answer";
        } else {
            ad_hoc.answer(made);
        }
        Verdict verdict = ad_hoc.grade(source, made.test, options);
        append(verdict.warnings, warnings);
        if (reference && verdict.status != Status::ac && verdict.status != Status::ce)
            ad_hoc.vouch_for(made.test);
        return verdict;
    } catch (const JudgeError& error) {
        return judge_error(problem, source, files.input, error.message(), context);
    }
}

}  // namespace judge::prepare
