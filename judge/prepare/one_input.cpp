#include "prepare/one_input.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "grade/grade.hpp"
#include "prepare/ad_hoc_tests.hpp"
#include "prepare/reference.hpp"

namespace judge::prepare {
namespace {

// The verdict that `judge run` gives when the problem is at fault.
Verdict judge_error(const Problem& problem, const Source& source, const std::string& test,
                    const std::string& fault, grade::Context& context) {
    grade::ReadyProblem broken{{.id = problem.id, .limits = problem.limits}};
    broken.tests = {{.name = test}};
    broken.fault = escape_text(fault);
    return grade::grade(broken, source, {}, context, {&context.first_worker()});
}

}  // namespace

Verdict grade_one_input(const Problem& problem, const Source& source, const OneInput& files,
                        grade::Context& context) {
    const Bytes input = read_file(files.input == "-" ? "/dev/stdin" : files.input);
    const Test* own = problem.test_with_input(files.input);
    std::optional<Bytes> answer;
    if (!files.answer.empty()) {
        answer = read_file(files.answer);
    } else if (own != nullptr && !own->answer.empty() && files.solver.empty()) {
        answer = read_file(own->answer);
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
        grade::Worker& worker = context.first_worker();
        NewTest made = ad_hoc.admit(files.input == "-" ? "stdin" : files.input, input, worker);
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
            ad_hoc.answer(made, worker);
        }
        Verdict verdict = ad_hoc.grade(source, made.test, worker);
        append(verdict.warnings, warnings);
        if (reference && verdict.status != Status::ac && verdict.status != Status::ce)
            ad_hoc.vouch_for(made.test, worker);
        return verdict;
    } catch (const JudgeError& error) {
        return judge_error(problem, source, files.input, error.what(), context);
    }
}

}  // namespace judge::prepare
