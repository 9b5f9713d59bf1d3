// judge check
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "model/json.hpp"
#include "prepare/single_check.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

class Check final : public Command {
public:
    void declare(Syntax& syntax) override {
        declare_problem(syntax, problem_);
        syntax.argument("INPUT", "The test's input", input_);
        syntax.argument("OUTPUT", "The output to check, or - for stdin", checked_);
        syntax.text("--answer", "FILE",
                    "The jury's answer (default: that test's, or the one beside INPUT)",
                    [this](const std::string& path) { answer_ = path; });
        declare_checker(syntax, overrides_);
        declare_reading(syntax, overrides_);
        workers_.declare(syntax);
    }

    int run() override {
        const CheckResult result =
            prepare::check_one(prepare::load(problem_, overrides_),
                               {.input = input_,
                                .output = checked_ == "-" ? "/dev/stdin" : checked_,
                                .answer = answer_},
                               workers_.unsafe_no_sandbox);
        print(output.json ? to_json(result) + "\n"
                          : report::as_text(result, wants_colour(STDOUT_FILENO)));
        return exit_code_for(result.status);
    }

private:
    std::string problem_;
    std::string input_;
    std::string checked_;
    std::optional<fs::path> answer_;
    prepare::Overrides overrides_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry check_command() {
    return {"check", "Run a problem's checker on one output",
            "judge check busstops testdata/busstops/sample/1.in testdata/busstops/sample/1.ans",
            make_command<Check>};
}

}  // namespace judge::cli
