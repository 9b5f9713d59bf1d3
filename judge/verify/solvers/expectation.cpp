#include "verify/solvers/expectation.hpp"

#include <algorithm>
#include <functional>

#include "base/encoding.hpp"
#include "grade/scoring/score.hpp"

namespace judge::verify {
namespace {

std::string any_of_text(const Statuses& statuses) {
    Strings names;
    for (const Status status : statuses) names.emplace_back(name_of(status));
    return join(names, " or ");
}

std::string score_text(const ScoreRange& range) {
    return "score " + format_number(range.least) +
           (range.most > range.least ? " to " + format_number(range.most) : "");
}

std::string cite(const TestResult& test) {
    return name_of(test.status) + (" on " + test.name) +
           (test.message.empty() ? "" : " (" + shorten(first_line(test.message.jury), 200) + ")");
}

// What an expectation's verdict and score are about: the submission, a group or a test.
struct Part {
    std::string where;
    Status status;
    std::optional<double> score;
};

class ExpectationCheck {
public:
    ExpectationCheck(const Expectation& expectation, const Verdict& verdict, Assessment& assessment)
        : expectation_(expectation), verdict_(verdict), assessment_(assessment) {}

    void check_verdicts() {
        const std::vector<Part> parts = whole_parts();
        const auto miss = std::ranges::find_if(parts, [this](const Part& part) {
            return !is_among(part.status, expectation_.overall);
        });
        const bool by_tests = !expectation_.permitted.empty() || !expectation_.required.empty();
        if (!expectation_.overall.empty() && !parts.empty()) {
            if (miss == parts.end()) return;
            if (miss->status == Status::skip && any_skipped()) return defer();
            if (!by_tests)
                return breach("gets " + outcome_of(*miss), any_of_text(expectation_.overall));
        }
        if (!check_permitted()) return;
        const auto is_required = [this](const TestResult& test) {
            return is_among(test.status, expectation_.required);
        };
        if (expectation_.required.empty() || std::ranges::any_of(tests(), is_required)) return;
        if (any_skipped()) return defer();
        const auto failure = std::ranges::find_if(expectation_.tests, [this](std::size_t test) {
            return verdict_.tests[test].status != Status::ac;
        });
        breach(failure == expectation_.tests.end()
                   ? "gets AC on every test" + in_scope()
                   : "gets " + cite(verdict_.tests[*failure]) + " and never " +
                         any_of_text(expectation_.required),
               any_of_text(expectation_.required));
    }

    void check_score(const ScoreRange& range) {
        std::vector<Part> parts = whole_parts();
        if (parts.empty()) {
            if (any_skipped()) return defer();
            for (const TestResult& test : tests())
                parts.push_back({" on " + test.name, test.status, test.score.value_or(0)});
        }
        for (const Part& part : parts) {
            if (!part.score && !verdict_.score)
                return breach("gets no score, as the problem has none", score_text(range));
            const double score = part.score.value_or(0);
            if (grade::exceeds(score, range.most) || grade::exceeds(range.least, score))
                return breach("scores " + format_number(score) + part.where, score_text(range));
        }
    }

    void check_partial(const Problem& problem) {
        if (!expectation_.scope.empty()) return check_some_test_falls_short();
        if (!verdict_.score) return;
        const bool is_best =
            problem.lower_is_better
                ? !grade::exceeds(*verdict_.score, problem.root.scorer.least_score)
                : verdict_.max_score && !grade::exceeds(*verdict_.max_score, *verdict_.score);
        const bool is_bounded =
            !problem.lower_is_better || std::isfinite(problem.root.scorer.least_score);
        if (is_best && is_bounded)
            breach("gets the full score of " + format_number(*verdict_.score), "a partial one");
    }

    void check_flawless() {
        for (const TestResult& test : tests()) {
            if (test.status != Status::ac || !test.lost_points()) continue;
            return breach("scores " + format_number(*test.score) + " of " +
                              format_number(*test.max_score) + " on " + test.name,
                          "full marks on every test" + in_scope());
        }
    }

    void check_message() {
        const std::string wanted = escape_text(expectation_.message);
        const auto says_it = [&wanted](const TestResult& test) {
            return test.message.jury.find(wanted) != std::string::npos;
        };
        if (std::ranges::any_of(tests(), says_it)) return;
        if (any_skipped()) return defer();
        breach("never makes the checker say '" + wanted + "'" + in_scope(), "that");
    }

private:
    std::vector<std::reference_wrapper<const TestResult>> tests() const {
        std::vector<std::reference_wrapper<const TestResult>> results;
        results.reserve(expectation_.tests.size());
        for (const std::size_t test : expectation_.tests)
            results.emplace_back(verdict_.tests[test]);
        return results;
    }

    void check_some_test_falls_short() {
        const auto falls_short = [](const TestResult& test) {
            return test.has_failed() || test.lost_points();
        };
        if (std::ranges::any_of(tests(), falls_short)) return;
        if (any_skipped()) return defer();
        breach("gets full marks on every test" + in_scope(), "a partial score");
    }

    bool any_skipped() const {
        return std::ranges::any_of(
            tests(), [](const TestResult& test) { return test.status == Status::skip; });
    }

    // Empty if the expectation is about single tests.
    std::vector<Part> whole_parts() const {
        if (expectation_.scope.empty()) return {{"", verdict_.status, verdict_.score}};
        std::vector<Part> parts;
        for (const GroupResult& group : verdict_.groups) {
            if (has(expectation_.groups, group.name))
                parts.push_back({" on " + group.name, group.status, group.score});
        }
        return parts;
    }

    bool check_permitted() {
        if (expectation_.permitted.empty()) return true;
        for (const TestResult& test : tests()) {
            if (!forbids(expectation_, test.status)) continue;
            breach("gets " + cite(test),
                   any_of_text(expectation_.permitted) + " on every test" + in_scope());
            return false;
        }
        if (!any_skipped()) return true;
        assessment_.needs_all_tests = true;
        assessment_.lacks_proof |= expectation_.permitted == Statuses{Status::ac};
        return true;
    }

    std::string outcome_of(const Part& part) const {
        const bool has_cause = part.where.empty() && !verdict_.message.empty();
        return name_of(part.status) + part.where +
               (has_cause ? " (" + shorten(first_line(verdict_.message.jury), 200) + ")" : "");
    }

    std::string in_scope() const {
        return expectation_.scope.empty() ? "" : " of " + expectation_.scope;
    }
    void defer() { assessment_.needs_all_tests = assessment_.lacks_proof = true; }
    void breach(const std::string& fact, const std::string& expected) {
        assessment_.breaches.push_back(fact + ", but " + expectation_.origin + " promises " +
                                       expected);
    }

    const Expectation& expectation_;
    const Verdict& verdict_;
    Assessment& assessment_;
};

bool is_short_of_full_marks(const Solver& solver, const Verdict& verdict) {
    const auto states_a_score = [](const Expectation& expectation) {
        return expectation.score.has_value();
    };
    return solver.accepted && verdict.score && verdict.max_score &&
           grade::exceeds(*verdict.max_score, *verdict.score) &&
           std::ranges::none_of(solver.expectations, states_a_score);
}

std::string describe(const Expectation& expectation) {
    const Statuses& verdicts = !expectation.overall.empty()    ? expectation.overall
                               : !expectation.required.empty() ? expectation.required
                                                               : expectation.permitted;
    Strings parts{expectation.partial ? "a partial score" : any_of_text(verdicts),
                  expectation.score ? score_text(*expectation.score) : "",
                  expectation.message.empty() ? "" : "the message '" + expectation.message + "'"};
    std::erase(parts, "");
    return join(parts, ", ") +
           (parts.empty() || expectation.scope.empty() ? "" : " on " + expectation.scope);
}

}  // namespace

// The package formats have no MLE or OLE, and other judges report them as these.
bool is_among(Status status, const Statuses& statuses) {
    const bool as_crash = status == Status::mle || status == Status::ole;
    return statuses.contains(status) || (as_crash && statuses.contains(Status::rte)) ||
           (status == Status::ole && statuses.contains(Status::wa));
}

bool forbids(const Expectation& expectation, Status status) {
    return status != Status::skip && !expectation.permitted.empty() &&
           !is_among(status, expectation.permitted);
}

Statuses promised_failures(const Expectation& expectation) {
    if (!expectation.required.empty()) return expectation.required;
    return expectation.overall.contains(Status::ac) ? Statuses() : expectation.overall;
}

bool is_foreseen(Status status, const Solver& solver) {
    return std::ranges::any_of(solver.expectations, [status](const Expectation& expectation) {
        return expectation.overall.contains(status);
    });
}

Assessment assess(const Solver& solver, const Verdict& verdict, const Problem& problem) {
    Assessment assessment;
    if (verdict.status == Status::ce || verdict.status == Status::je) {
        if (!is_foreseen(verdict.status, solver))
            assessment.breaches.push_back(
                "gets " + (name_of(verdict.status) + (": " + verdict.message.jury)));
        return assessment;
    }
    for (const Expectation& expectation : solver.expectations) {
        ExpectationCheck check(expectation, verdict, assessment);
        check.check_verdicts();
        if (expectation.score) check.check_score(*expectation.score);
        if (expectation.partial) check.check_partial(problem);
        if (expectation.flawless) check.check_flawless();
        if (!expectation.message.empty()) check.check_message();
    }
    if (assessment.breaches.empty() && is_short_of_full_marks(solver, verdict)) {
        assessment.breaches.push_back(
            "scores " + format_number(*verdict.score) + " of " + format_number(*verdict.max_score) +
            ", but an accepted solver must get full marks" +
            (problem.is_icpc() ? ", unless submissions.yaml states its score" : ""));
    }
    return assessment;
}

std::string describe_expectations(const Solver& solver) {
    Strings texts;
    for (const Expectation& expectation : solver.expectations) {
        const std::string text = describe(expectation);
        if (!text.empty() && !has(texts, text)) texts.push_back(text);
    }
    return escape_line(join(texts, "; "));
}

}  // namespace judge::verify
