// Calls the problem's checker or interactor on outputs of ours, and remembers what it said.
#pragma once

#include "verify/context.hpp"

namespace judge::verify {

/// The checker or interactor that judges this test, if the problem has its own.
fs::path program_that_judges(const Test& test, const Problem& problem);

/// The output that the jury gives as right: the test's `.out`, or else its answer.
inline const fs::path& sound_output_of(const Test& test) {
    return test.output.empty() ? test.answer : test.output;
}

/// Safe across threads.
class CheckerCalls {
public:
    explicit CheckerCalls(VerifyContext& context);

    /// `output_key` stands for the output, which is made only if need be. The result's wall time
    /// is the checker's. Asking for another pass counts as SKIP.
    TestResult check(const Test& test, const std::string& output_key,
                     const std::function<Bytes(const grade::ReadFile&)>& output);
    TestResult check_file(const Test& test, const fs::path& output);
    /// Leaves the file's line ends and encoding as they are.
    TestResult check_bytes(const Test& test, const fs::path& output);

    /// Gives later calls less time than the problem allows. Not while any call is under way.
    void shorten_time_limit(Duration limit);
    void save() { records_.save(); }

private:
    VerifyContext& context_;
    grade::Prepared problem_;
    cache::RecordCache records_;
};

}  // namespace judge::verify
