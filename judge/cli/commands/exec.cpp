// judge exec
#include <unistd.h>

#include "base/encoding.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/submission.hpp"
#include "model/json.hpp"
#include "prepare/run_program.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

// A terminal would obey the control characters in it.
std::string as_passed_to(int fd, const std::string& bytes) {
    return ::isatty(fd) == 1 ? escape_text(bytes) : bytes;
}

class Exec final : public Command {
public:
    void declare(Syntax& syntax) override {
        submission_.declare(syntax);
        declare_input(syntax, "What it reads (default: stdin, unless that is a terminal)", input_);
        declare_debug(syntax, debug_);
        declare_limits(syntax, overrides_);
        declare_running(syntax, overrides_);
        declare_warm_start(syntax, overrides_);
        syntax.flag("--raw-tests", "Give the input byte for byte", overrides_.raw_tests);
        workers_.declare(syntax);
    }

    int run() override {
        submission_.check_beside_input(input_);
        const auto local = grade::start_local_host(workers_);
        local->runner.warm_up();
        Problem rules = prepare::for_inline_tests(overrides_);
        const Source source = submission_.read(rules, local->context);
        ProgramRun run = prepare::run_program(std::move(rules), source, read_input(),
                                              {.debug = debug_}, local->context);
        if (output.json) {
            prepare::fit_into_json(run, " Without --json, all is passed on as it is.");
            print(to_json(run) + "\n");
        } else {
            pass_on(run);
        }
        return exit_code_for(run.verdict.status);
    }

private:
    Bytes read_input() const {
        const bool has_stdin = submission_.path != "-" && ::isatty(STDIN_FILENO) == 0;
        if (input_.empty() && !has_stdin) return {};
        return read_file(input_.empty() || input_ == "-" ? "/dev/stdin" : input_).detached();
    }

    static void pass_on(const ProgramRun& run) {
        print(as_passed_to(STDOUT_FILENO, run.output));
        const std::string ours = report::as_text(run, wants_colour(STDERR_FILENO));
        const bool is_mid_line = !run.errors.empty() && !run.errors.ends_with('\n');
        write_all(STDERR_FILENO, as_passed_to(STDERR_FILENO, run.errors) +
                                     (is_mid_line && !ours.empty() ? "\n" : "") + ours);
    }

    SubmissionOptions submission_;
    std::string input_;
    bool debug_ = false;
    prepare::Overrides overrides_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry exec_command() {
    return {"exec", "Run a program once in the sandbox, with no problem",
            "judge exec solution.cpp --input 1.in --debug", make_command<Exec>};
}

}  // namespace judge::cli
