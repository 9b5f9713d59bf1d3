// judge run
#include <unistd.h>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/reports.hpp"
#include "cli/submission.hpp"
#include "grade/grade.hpp"
#include "model/json.hpp"
#include "package/locate.hpp"
#include "prepare/one_input.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

class Run final : public Command {
public:
    void declare(Syntax& syntax) override {
        declare_problem(syntax, problem_);
        submission_.declare(syntax);
        syntax.flag("--all-tests", "Do not stop at the first failure", grading_.all_tests);
        syntax.each_text("--test", "GLOB", "Only the tests that it fits; no total score is given",
                         [this](const std::string& glob) { choice_.patterns.push_back(glob); });
        syntax.flag("--samples", "Only the samples", choice_.samples);
        syntax.flag("--show-output", "Show the input and output of passed tests too", show_output_);
        declare_debug(syntax, grading_.debug);
        declare_input(syntax, "Grade on this input alone", one_.input);
        syntax.text("--answer", "FILE", "Its answer (default: the reference solver's)",
                    one_.answer);
        syntax.text("--solver", "SOURCE", "A correct program to make that answer", one_.solver);
        reports_.declare(syntax);
        declare_grading(syntax, overrides_);
        workers_.declare(syntax);
    }

    int run() override {
        check_usage();
        reports_.check();
        const auto local = grade::start_local_host(workers_);
        grade::Context& context = local->context;
        local->runner.warm_up();

        if (show_output_) grading_.excerpted = grade::Excerpted::all;
        grading_.with_sources = !reports_.files.empty();
        const Verdict verdict = one_.input.empty() ? on_tests(context) : on_one_input(context);
        if (!reports_.files.empty()) reports_.write({.submissions = {{.verdict = verdict}}});
        print(output.json ? to_json(verdict) + "\n"
                          : report::as_text(verdict, wants_colour(STDOUT_FILENO), show_output_));
        return exit_code_for(verdict.status);
    }

private:
    void check_usage() const {
        if (one_.input.empty() && !(one_.answer.empty() && one_.solver.empty()))
            throw InputError("--answer and --solver", "need an input", "Add --input FILE");
        if (!one_.answer.empty() && !one_.solver.empty())
            throw InputError("--answer and --solver", "both give the answer", "Keep one of them");
        if (!one_.input.empty() && choice_.is_made())
            throw InputError("--input", "cannot be used with --test or --samples",
                             "Keep one of them");
        submission_.check_beside_input(one_.input);
    }

    Verdict on_tests(grade::Context& context) const {
        // On one terminal, the log would say again what the verdict says.
        const bool shares_a_terminal =
            !output.json && ::isatty(STDOUT_FILENO) != 0 && ::isatty(STDERR_FILENO) != 0;
        Problem loaded = shares_a_terminal
                             ? prepare::load_quietly(package::locate_problem(problem_), overrides_,
                                                     Reading::for_grading)
                             : prepare::load(problem_, overrides_);
        const Source source = submission_.read(loaded, context);
        const ProgressBar bar(output, context.progress());
        const grade::Prepared problem =
            prepare::prepare_chosen_tests(std::move(loaded), choice_, context);
        // It begins with the first run, so that compiling does not count toward its pace.
        std::optional<Progress::Stage> stage;
        std::once_flag begun;
        grade::Options options = grading_;
        options.runner = [&](const grade::TestJob& job) {
            std::call_once(begun, [&] {
                stage.emplace(context.progress(), "running tests", problem->tests.size());
            });
            TestResult result = grading_.runner(job);
            stage->step();
            return result;
        };
        return grade::grade(*problem, source, options, context);
    }

    Verdict on_one_input(grade::Context& context) const {
        const Problem problem = prepare::load(problem_, overrides_, Reading::whole);
        return prepare::grade_one_input(problem, submission_.read(problem, context), one_, grading_,
                                        context);
    }

    std::string problem_;
    SubmissionOptions submission_;
    grade::Options grading_;
    prepare::TestChoice choice_;
    bool show_output_ = false;
    prepare::OneInput one_;
    prepare::Overrides overrides_;
    ReportOptions reports_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry run_command() {
    return {"run", "Grade one submission",
            "judge run busstops solvers/busstops/accepted/row_major.cpp", make_command<Run>};
}

}  // namespace judge::cli
