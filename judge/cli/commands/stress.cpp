// judge stress
#include <unistd.h>

#include "authoring/stress/failing_input.hpp"
#include "authoring/summaries.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/shell.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/submission.hpp"
#include "package/icpc/recipes.hpp"

namespace judge::cli {
namespace {

class Stress final : public Command {
public:
    void declare(Syntax& syntax) override {
        declare_problem(syntax, problem_);
        submission_.declare(syntax);
        authoring::RecipeChoice& recipes = options_.recipes;
        syntax.text("--generator", "SOURCE", "A generator's path, or its name in the package",
                    recipes.generator);
        syntax.text("--args", "TEXT", "Its arguments: \"random {size} {seed}\"",
                    [&recipes](const std::string& text) { recipes.arguments = split_words(text); });
        syntax.count("--min-size", "The least {size}", {0, package::largest_stress_size},
                     recipes.least_size);
        syntax.count("--max-size", "The most {size}", {0, package::largest_stress_size},
                     recipes.most_size);
        syntax.text("--solver", "SOURCE", "A correct program, in place of the problem's",
                    options_.solver);
        syntax.count("--seed", "Picks another series of inputs (default: 0)", {0, 1e12},
                     options_.seed);
        syntax.count("--runs", "Inputs to try (default: 300)", {1, 1e8}, options_.runs);
        syntax.number("--seconds", "SECONDS", "Try inputs for this long",
                      {least_seconds, most_seconds},
                      [this](double seconds) { options_.time = from_seconds(seconds); });
        syntax.flag("--full-score", "Scoring worse than the reference solver is a failure",
                    options_.full_score);
        syntax.text("--out", "FILE", "Where to save the failing input (default: here)", out_);
        declare_grading(syntax, overrides_);
        workers_.declare(syntax);
    }

    int run() override {
        const auto local = grade::start_local_host(workers_);
        grade::Context& context = local->context;
        overrides_.wants_generators = options_.recipes.generator.empty();
        Problem problem = prepare::load(problem_, overrides_, Reading::whole);
        const Source source = submission_.read(problem, context);
        const authoring::FailingInputFile file(out_, problem);

        ProgressBar bar(output, context.progress());
        const authoring::StressResult result =
            authoring::stress(std::move(problem), source, options_, context);
        bar.close();
        if (!result.solver.empty()) options_.solver = result.solver;
        if (result.fault) return report_fault(*result.fault, file);
        authoring::Reproduction reproduction;
        if (result.failure && result.failure->input) {
            reproduction.input_path = file.save(*result.failure->input);
            reproduction.command = command_to_run_on(reproduction.input_path);
        }
        print(output.json ? authoring::as_json(result, reproduction)
                          : authoring::as_text(result, reproduction, wants_colour(STDOUT_FILENO)));
        return result.failure ? exit_rejected : exit_accepted;
    }

private:
    int report_fault(const authoring::ProblemFault& fault,
                     const authoring::FailingInputFile& file) const {
        if (!fault.input) throw JudgeError(fault.message);
        const std::string path = file.save(*fault.input);
        const std::string message = fault.message + "\nThe input is saved in " + path;
        log::error(message);
        if (output.json) print(authoring::fault_json(message, path));
        return exit_judge_error;
    }

    std::string command_to_run_on(const std::string& input) const {
        const std::string source =
            submission_.path == "-" ? "-" : unlike_an_option(submission_.path);
        Strings words{"judge", "run",     unlike_an_option(problem_),
                      source,  "--input", unlike_an_option(input)};
        const auto add = [&words](const char* flag, const std::string& value) {
            if (!value.empty()) append(words, {flag, value});
        };
        add("--solver", unlike_an_option(options_.solver));
        add("--language", submission_.language);
        add("--entry-point", submission_.entry_point);
        append(words, as_options(overrides_));
        if (workers_.unsafe_no_sandbox) words.emplace_back("--unsafe-no-sandbox");
        return shell_command(words);
    }

    std::string problem_;
    SubmissionOptions submission_;
    authoring::StressOptions options_;
    std::string out_;
    prepare::Overrides overrides_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry stress_command() {
    return {"stress", "Look for a small input on which a submission fails",
            "judge stress busstops solvers/busstops/wrong_answer/skips_a_stop.cpp",
            make_command<Stress>};
}

}  // namespace judge::cli
