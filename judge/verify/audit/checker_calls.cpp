#include "verify/audit/checker_calls.hpp"

#include "grade/tasks/task.hpp"
#include "grade/test_files.hpp"
#include "prepare/prepare.hpp"
#include "verify/result_records.hpp"

namespace judge::verify {

CheckerCalls::CheckerCalls(VerifyContext& context)
    : context_(context),
      problem_(prepare::with_limits(context.problem, context.problem.limits)),
      records_(context.grading.cache(), checking_key(context, "checker").hex(), context.use_cache) {
}

TestResult CheckerCalls::check(const Test& test, const std::string& output_key,
                               const std::function<Bytes(const grade::ReadFile&)>& output) {
    const std::string key = problem_->fingerprint().of_test(test) + output_key;
    if (const auto record = records_.find(key)) return from_fields(record->fields);

    const Clock::time_point started = Clock::now();
    const check::Judgement judgement = problem_->files().reading([&](const grade::ReadFile& read) {
        return grade::check_fixed_output(*problem_, test, grade::read_case(*problem_, test, read),
                                         output(read), context_.grading);
    });
    TestResult result{judgement.result};
    result.wall_time = since(started);
    if (judgement.next_input && result.status == Status::ac) result.status = Status::skip;
    if (result.status != Status::je) records_.write(key, as_fields(result));
    return result;
}

TestResult CheckerCalls::check_file(const Test& test, const fs::path& output) {
    return check(test, context_.digests.of(output).text_hash,
                 [&](const grade::ReadFile& read) { return problem_->as_given(read(output)); });
}

TestResult CheckerCalls::check_bytes(const Test& test, const fs::path& output) {
    return check(test, context_.digests.of(output).hash,
                 [&output](const grade::ReadFile& read) { return read(output); });
}

void CheckerCalls::shorten_time_limit(Duration limit) {
    Limits limits = problem_->limits;
    limits.checker_time = std::min(limits.checker_time, limit);
    problem_ = prepare::with_limits(*problem_, limits);
}

fs::path program_that_judges(const Test& test, const Problem& problem) {
    if (const auto of_task = programs_of(problem.task); !of_task.empty())
        return of_task.front().path;
    for (const Source& checker : problem.checkers) {
        if (test.checker.empty() || test.checker == checker.name) return checker.path;
    }
    return {};
}

}  // namespace judge::verify
