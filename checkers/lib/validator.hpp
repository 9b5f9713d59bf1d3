// Writing an input validator: a function that reads a test's input, whitespace included, and
// returns if it is valid. run_main() makes it an ICPC input validator. See docs/checkers.md.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "detail/file.hpp"
#include "detail/reader.hpp"
#include "detail/stop.hpp"
#include "detail/text.hpp"

namespace validator {

using checker_lib::excerpt;
using checker_lib::Outcome;

/// Skips nothing: each space and line end is read with expect_space() or expect_newline().
using Reader = checker_lib::Reader<checker_lib::Spacing::strict>;

struct Result {
    Outcome outcome = Outcome::accepted;
    std::string message;
};

class Case;
using Validate = void (*)(Case&);

/// One input to validate.
class Case {
public:
    Reader input;
    const std::vector<std::string> args;

    /// The validator cannot tell, as when it does not understand `args`.
    template <typename... Parts>
    [[noreturn]] void jury_fault(const Parts&... parts) const {
        checker_lib::stop(Outcome::jury_fault, parts...);
    }

private:
    friend Result run(Validate, std::string_view, std::vector<std::string>);
    friend int run_main(int, const char* const*, Validate);

    Case(checker_lib::Source source, std::vector<std::string> arguments,
         checker_lib::BoundsLog* log = nullptr)
        : input(source, {Outcome::rejected, "line", "the end of the input"}, log),
          args(std::move(arguments)) {}

    Result judge(Validate validate) {
        auto [outcome, message] = checker_lib::run_to_stop([&] {
            validate(*this);
            input.expect_end();
        });
        return {outcome, std::move(message)};
    }
};

/// Validates a text in memory, for a validator's tests. A byte left unread makes it invalid.
inline Result run(Validate validate, std::string_view input, std::vector<std::string> args = {}) {
    return Case(checker_lib::Source(input), std::move(args)).judge(validate);
}

/// The whole of a validator's main(): `VALIDATOR [ARGS...] < INPUT`.
inline int run_main(int argc, const char* const* argv, Validate validate) {
    // Set by `judge verify --deep`. As an argument it would reach the validator's own code.
    const char* log_file = std::getenv("JUDGE_BOUNDS_LOG");
    checker_lib::BoundsLog log;
    Case test(checker_lib::Source(STDIN_FILENO), {argv + 1, argv + argc},
              log_file != nullptr ? &log : nullptr);
    const Result result = test.judge(validate);
    if (log_file != nullptr) checker_lib::write_file(log_file, log.text());
    if (!result.message.empty()) std::fprintf(stderr, "%s\n", result.message.c_str());
    return static_cast<int>(result.outcome);
}

}  // namespace validator
