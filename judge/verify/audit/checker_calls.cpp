#include "verify/audit/checker_calls.hpp"

#include "grade/checking.hpp"
#include "verify/result_records.hpp"

namespace judge::verify {
namespace {

check::Judgement call(const grade::ReadyProblem& problem, const Test& test, Bytes output,
                      grade::Worker& worker) {
    const check::Case data{problem.read_test_file(test.input),
                           test.answer.empty() ? Bytes() : problem.read_test_file(test.answer),
                           test.checker_arguments};
    if (problem.built_interactor) {
        check::Judgement judgement =
            check::run_interactor(grade::as_checker(*problem.built_interactor, problem, nullptr),
                                  data, output, worker.jury_box());
        grade::settle_score(problem, test, judgement.result);
        if (judgement.result.status != Status::ac || problem.checkers.empty()) return judgement;
        output = judgement.record;
    }
    grade::Checked checked = grade::check_output(problem, test, data, output, nullptr, worker);
    return {std::move(checked.result), std::move(checked.next_input)};
}

}  // namespace

CheckerCalls::CheckerCalls(VerifyContext& context)
    : context_(context),
      problem_(context.problem),
      records_(context.grading.cache(), checking_key(context, "checker").hex(), context.use_cache) {
}

TestResult CheckerCalls::check(const Test& test, const std::string& output_key,
                               const std::function<Bytes()>& output, grade::Worker& worker) {
    const std::string key = context_.digests.key_of(test) + output_key;
    if (const auto record = records_.find(key)) return from_fields(record->fields);

    const Clock::time_point started = Clock::now();
    const check::Judgement judgement = call(problem_, test, output(), worker);
    TestResult result{judgement.result};
    result.wall_time = since(started);
    if (judgement.next_input && result.status == Status::ac) result.status = Status::skip;
    if (result.status != Status::je && context_.digests.is_unchanged(test))
        records_.write(key, as_fields(result));
    return result;
}

TestResult CheckerCalls::check_file(const Test& test, const fs::path& output,
                                    grade::Worker& worker) {
    return check(
        test, context_.digests.of(output).text_hash,
        [&] { return problem_.read_test_file(output); }, worker);
}

TestResult CheckerCalls::check_bytes(const Test& test, const fs::path& output,
                                     grade::Worker& worker) {
    return check(
        test, context_.digests.of(output).hash, [&output] { return read_file(output); }, worker);
}

void CheckerCalls::shorten_time_limit(Duration limit) {
    problem_.limits.checker_time = std::min(problem_.limits.checker_time, limit);
}

fs::path program_that_judges(const Test& test, const Problem& problem) {
    if (problem.interactor) return problem.interactor->path;
    for (const Source& checker : problem.checkers) {
        if (test.checker.empty() || test.checker == checker.name) return checker.path;
    }
    return {};
}

}  // namespace judge::verify
