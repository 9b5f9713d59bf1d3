#include "authoring/stress/stress.hpp"

#include <algorithm>
#include <atomic>

#include "authoring/stress/inputs.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/shell.hpp"
#include "prepare/ad_hoc_tests.hpp"
#include "prepare/reference.hpp"
#include "verify/strength/inputs/shrinking.hpp"
#include "verify/strength/trials.hpp"

namespace judge::authoring {
namespace {

constexpr std::uint64_t default_runs = 300;
constexpr std::uint64_t runs_to_shrink = 100;
constexpr int most_shrinkings = 10;
constexpr std::size_t most_edits_tried = 200;
// A reference solver that hangs takes a minute for each try.
constexpr Duration longest_editing = std::chrono::seconds(30);
// Each try then costs a whole time limit.
constexpr std::size_t most_edits_tried_if_slow = 30;

// Where a ramp stopped: at the source's failure or at the problem's fault.
struct Find {
    Draw draw;
    std::optional<Failure> failure;
    ProblemFault fault;
};

// They show the shape of an input better than the failing one does alone.
std::vector<Bytes> small_stored_inputs(const Problem& problem) {
    constexpr std::size_t most_inputs = 30;
    std::vector<Bytes> inputs;
    for (const Test& test : problem.tests) {
        std::error_code error;
        if (inputs.size() < most_inputs && fs::file_size(test.input, error) <= 16 * kib && !error)
            inputs.push_back(problem.as_given(read_file(test.input)).detached());
    }
    return inputs;
}

bool is_same_file(const Source& left, const Source& right) {
    std::error_code ignored;
    return fs::equivalent(left.path, right.path, ignored);
}

class Search {
public:
    Search(const prepare::AdHocTests& ad_hoc, const Source& source, StressInputs& inputs,
           const StressOptions& options, grade::Context& context)
        : ad_hoc_(ad_hoc), source_(source), inputs_(inputs), options_(options), context_(context) {}

    /// Counts the inputs that it tried in `runs`.
    std::optional<Find> first_find(std::uint64_t& runs) {
        start_clock();
        const bool until_time_is_up = options_.time && !options_.runs && inputs_.is_random();
        Ramp ramp{.count = options_.runs.value_or(default_runs)};
        Progress::Stage stage(context_.progress(), "trying inputs",
                              until_time_is_up ? 0 : ramp.count, deadline());
        std::optional<Find> find;
        do {
            find = climb(ramp, UINT64_MAX, runs, stage);
            ramp.first_number += ramp.count;
        } while (!find && until_time_is_up && !time_is_up());
        start_clock();
        return find;
    }

    /// Tries other seeds at sizes up to the failure's, for as long as that gives a shorter one.
    void draw_smaller(Find& best) const {
        for (int round = 0; round < most_shrinkings && best.failure->input; ++round) {
            const std::size_t bytes = best.failure->input->view().size();
            log::info("fails on an input of " + std::to_string(bytes) +
                      " bytes; looking for a smaller one");
            std::uint64_t runs = 0;
            Progress::Stage stage(context_.progress(), "trying smaller inputs", runs_to_shrink,
                                  deadline());
            auto find =
                climb({best.draw.number + 1, runs_to_shrink, best.draw.reach}, bytes, runs, stage);
            if (find && !find->failure) log::warning(find->fault.message);
            if (!find || !find->failure) break;
            best = std::move(*find);
        }
    }

    /// Edits the input for as long as it stays valid, and the same program fails in the same way.
    void edit_smaller(Find& best, std::vector<Bytes> examples) const {
        const Bytes input =
            ad_hoc_.problem().as_given(best.failure ? *best.failure->input : *best.fault.input);
        examples.push_back(input);
        const std::string name = name_of(best.draw) + ", shrunk";
        const bool is_slow = best.failure && best.failure->verdict.status == Status::tle;
        const std::size_t most_tries = is_slow ? most_edits_tried_if_slow : most_edits_tried;
        const Clock::time_point end =
            std::min(Clock::now() + longest_editing, deadline().value_or(Clock::time_point::max()));
        Progress::Stage stage(context_.progress(), "shrinking the input", most_tries, end);
        const auto fails_alike = [&](const Bytes& smaller) {
            auto find = try_input(name, smaller);
            stage.step();
            const bool is_alike =
                find &&
                (best.failure ? find->failure &&
                                    find->failure->verdict.status == best.failure->verdict.status
                              : find->fault.input && find->fault.culprit == best.fault.culprit);
            if (!is_alike) return false;
            if (find->failure) find->failure->is_edited = true;
            best = {best.draw, find->failure, find->fault};
            return true;
        };
        verify::shrink_input(input, verify::make_corpus(examples, {}).format, fails_alike,
                             most_tries, [end] { return Clock::now() > end; });
    }

private:
    void start_clock() { started_ = Clock::now(); }
    std::optional<Clock::time_point> deadline() const {
        return options_.time ? std::optional(started_ + *options_.time) : std::nullopt;
    }
    bool time_is_up() const { return options_.time && since(started_) > *options_.time; }

    std::string name_of(const Draw& draw) const {
        const Strings command = inputs_.command_of(draw);
        return command.empty() ? "edit " + std::to_string(draw.number + 1) : shell_command(command);
    }

    // Steps start in order, and only those after a find are left out. So the earliest find is the
    // one that a lone worker would make.
    std::optional<Find> climb(const Ramp& ramp, std::uint64_t fewer_bytes_than, std::uint64_t& runs,
                              Progress::Stage& stage) const {
        std::mutex mutex;
        std::optional<Find> earliest;
        std::set<std::uint64_t> skipped;
        std::atomic<std::uint64_t> next = 0;
        std::atomic<std::uint64_t> end = ramp.count;
        context_.pool().for_each(context_.pool().workers_for(ramp.count), [&](std::size_t) {
            while (next == 0 || !time_is_up()) {
                const std::uint64_t step = next++;
                if (step >= end) return;
                const auto draw = inputs_.draw(ramp, step);
                bool has_input = draw.has_value();
                auto find = draw ? attempt(*draw, fewer_bytes_than, has_input) : std::nullopt;
                stage.step();
                const std::lock_guard lock(mutex);
                if (!has_input) skipped.insert(step);
                if (!find || step >= end) continue;
                end = step + 1;
                earliest = std::move(find);
            }
        });
        const std::uint64_t steps = std::min(next.load(), end.load());
        runs += steps - static_cast<std::uint64_t>(
                            std::distance(skipped.begin(), skipped.lower_bound(steps)));
        return earliest;
    }

    std::optional<Find> attempt(const Draw& draw, std::uint64_t fewer_bytes_than,
                                bool& has_input) const {
        std::optional<Find> find;
        try {
            const auto input = inputs_.make(draw);
            has_input = input.has_value();
            if (input && input->view().size() < fewer_bytes_than)
                find = try_input(name_of(draw), *input);
        } catch (const JudgeError& error) {
            find = {.fault = fault_on(name_of(draw), error.what())};
        }
        if (find) find->draw = draw;
        return find;
    }

    static ProblemFault fault_on(const std::string& name, const std::string& cause,
                                 std::optional<Bytes> input = {}) {
        return {"on the input of " + name + ": " + cause, std::move(input),
                cause.substr(0, cause.find(' ', 4))};
    }

    std::optional<Find> try_input(const std::string& name, const Bytes& input) const {
        prepare::NewTest made = ad_hoc_.admit(name, input);
        if (made.rejection)
            return Find{.fault = fault_on(name, "it is invalid: " + describe(*made.rejection))};
        try {
            auto failure = failure_on(made, input);
            return failure ? std::optional(Find{.failure = std::move(failure)}) : std::nullopt;
        } catch (const JudgeError& error) {
            return Find{.fault = fault_on(name, error.what(), input)};
        }
    }

    std::optional<Failure> failure_on(prepare::NewTest& made, const Bytes& input) const {
        ad_hoc_.answer(made);
        Failure failure{ad_hoc_.grade(source_, made.test), input};
        const Verdict& verdict = failure.verdict;
        const TestResult& result = verdict.tests.front();
        if (verdict.status == Status::ce) return Failure{verdict};
        if (verdict.status == Status::je)
            throw JudgeError(result.status == Status::je ? result.message : verdict.message);
        if (verdict.status == Status::ac && !(options_.full_score && result.score))
            return std::nullopt;

        const TestResult reference = ad_hoc_.vouch_for(made.test);
        if (verdict.status != Status::ac) return failure;
        failure.reference_score = reference.score.value_or(1);
        return verify::scores_worse(ad_hoc_.problem(), result, reference) ? std::optional(failure)
                                                                          : std::nullopt;
    }

    const prepare::AdHocTests& ad_hoc_;
    const Source& source_;
    StressInputs& inputs_;
    const StressOptions& options_;
    grade::Context& context_;
    Clock::time_point started_;
};

}  // namespace

StressResult stress(Problem problem, const Source& source, const StressOptions& options,
                    grade::Context& context) {
    const std::vector<StressRecipe> recipes = choose_recipes(options.recipes, problem);
    auto reference = prepare::find_reference_solver(problem, options.solver, context);
    if (!reference) {
        throw InputError(problem.id, "has no accepted solver that runs here",
                         "Name a correct program, however slow, with --solver");
    }
    if (options.full_score && !problem.scored)
        throw InputError("--full-score", problem.id + " has no scores", "Leave the option out");
    prepare::warn_if_unvalidated(problem);
    StressResult result{.problem = problem.id,
                        .submission = source.name,
                        .scores_ignored = problem.scored && !options.full_score};

    if (options.solver.empty() && is_same_file(*reference, source)) {
        const std::vector<Source> accepted = prepare::find_accepted_solvers(problem, context);
        const auto other =
            std::ranges::find_if_not(accepted, std::bind_front(is_same_file, source));
        if (other != accepted.end()) {
            reference = *other;
            result.solver = other->path;
        }
        log::warning(
            source.name + " is the reference solver, so it is compared with " +
            (other != accepted.end() ? other->name : "itself. Name another with --solver."));
    }
    const prepare::AdHocTests ad_hoc(problem, reference, context);
    const auto inputs = make_stress_inputs(problem, recipes, source, options, context);
    Search search(ad_hoc, source, *inputs, options, context);
    auto find = search.first_find(result.runs);
    if (!find && result.runs == 0) {
        throw InputError(
            problem.id, "has no stress recipe, and no edit of its tests was valid",
            "Name a generator with --generator FILE --args '{size} {seed}', or raise --runs");
    }
    if (!find) return result;
    if (find->failure && !recipes.empty()) search.draw_smaller(*find);
    if ((find->failure ? find->failure->input : find->fault.input) && ad_hoc.is_validated())
        search.edit_smaller(*find, small_stored_inputs(problem));
    result.failure = find->failure;
    if (result.failure) {
        result.failure->generator = inputs->command_of(find->draw);
    } else {
        result.fault = find->fault;
    }
    return result;
}

}  // namespace judge::authoring
