#include "verify/strength/bounds.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "grade/test_files.hpp"

namespace judge::verify {
namespace {

struct Side {
    Bound::End Bound::* end;
    const char* name;
};
constexpr std::array sides{Side{&Bound::least, "least"}, Side{&Bound::greatest, "greatest"}};

auto is_same_value(const Bound& bound) {
    return [&bound](const Bound& other) {
        return other.validator == bound.validator && other.name == bound.name;
    };
}

std::string purpose_of(const Bound& bound, const Side& side, const InputGroup& group) {
    return "has " + bound.name + " at its " + side.name + " in " + group.name;
}

}  // namespace

void merge_bounds(const std::vector<Bound>& more, std::vector<Bound>& bounds) {
    for (const Bound& bound : more) {
        const auto known = std::ranges::find_if(bounds, is_same_value(bound));
        if (known == bounds.end()) {
            bounds.push_back(bound);
            continue;
        }
        for (const Side& side : sides) {
            Bound::End& old = (*known).*side.end;
            const Bound::End& now = bound.*side.end;
            // A bound can depend on other values. It is shown as it was for the furthest one.
            const auto reach = [&side](const Bound::End& end) {
                const double sign = side.end == &Bound::least ? -1 : 1;
                return std::pair(sign * parse_number(end.nearest).value_or(0),
                                 sign * parse_number(end.stated).value_or(0));
            };
            const bool is_reached = old.is_reached || now.is_reached;
            if (reach(now) > reach(old)) old = now;
            old.is_reached = is_reached;
        }
    }
}

BoundsCheck::BoundsCheck(StrengthContext& context) : context_(context) {
    for (const InputGroup& group : context.inputs.groups())
        groups_.push_back({.tests_left = {group.tests.begin(), group.tests.end()}});
}

const prepare::Validators& BoundsCheck::validators() {
    return validators_.get([this] {
        return prepare::Validators(context_.problem, context_.grading,
                                   prepare::Validators::Purpose::logging_bounds);
    });
}

void BoundsCheck::prepare(Preparations& work) {
    work.emplace_back([this] { validators(); });
}

std::optional<std::vector<Bound>> BoundsCheck::bounds_of(const Test& test) {
    if (validators().empty()) return std::vector<Bound>();
    return context_.problem.files().reading([&](const grade::ReadFile& read) {
        return validators().bounds_of(test, grade::read_case(context_.problem, test, read));
    });
}

bool BoundsCheck::measure() {
    std::vector<std::pair<std::size_t, std::size_t>> jobs;
    for (std::size_t group = groups_.size(); group-- > 0;) {
        for (const std::size_t test : groups_[group].tests_left) jobs.emplace_back(group, test);
    }
    std::atomic<std::size_t> done = 0;
    context_.budget.run_stage(
        "measuring bounds", 0.25, context_.grading.pool(), jobs.size(), [&](std::size_t job) {
            const auto [group, test] = jobs[job];
            const auto bounds = bounds_of(context_.problem.tests[test]);
            const std::lock_guard lock(mutex_);
            Progress& progress = groups_[group];
            if (bounds) merge_bounds(*bounds, progress.bounds);
            progress.is_unknown |= !bounds;
            progress.tests_left.erase(test);
            ++done;
            if (!progress.tests_left.empty() || progress.is_unknown) return;
            for (const Bound& bound : progress.bounds) {
                for (const Side& side : sides) {
                    if (!(bound.*side.end).is_reached)
                        progress.unreached.insert(
                            purpose_of(bound, side, context_.inputs.groups()[group]));
                }
            }
            progress.open = progress.unreached;
        });
    return done == jobs.size();
}

bool BoundsCheck::is_wanted(const NewInput& input) {
    const std::set<std::string>& open = groups_[input.group].open;
    std::unique_lock lock(mutex_);
    if (open.empty()) return false;
    lock.unlock();
    const Strings purposes = purposes_of(input);
    lock.lock();
    return std::ranges::any_of(purposes,
                               [&open](const std::string& one) { return open.contains(one); });
}

Strings BoundsCheck::purposes_of(const NewInput& input) {
    const std::set<std::string>& unreached = groups_[input.group].unreached;
    if (unreached.empty()) return {};
    const InputGroup& group = context_.inputs.groups()[input.group];
    const std::vector<Bound> bounds =
        bounds_of(group.test_with(input.text)).value_or(std::vector<Bound>());
    Strings purposes;
    for (const Bound& bound : bounds) {
        for (const Side& side : sides) {
            const std::string purpose = purpose_of(bound, side, group);
            if ((bound.*side.end).is_reached && unreached.contains(purpose) &&
                !has(purposes, purpose))
                purposes.push_back(purpose);
        }
    }
    return purposes;
}

void BoundsCheck::accept(const Strings& purposes) {
    const std::lock_guard lock(mutex_);
    for (Progress& group : groups_) {
        for (const std::string& purpose : purposes) group.open.erase(purpose);
    }
}

void BoundsCheck::report_group(std::size_t group, Measurement& measurement) const {
    const InputGroup& inputs = context_.inputs.groups()[group];
    const Progress& progress = groups_[group];
    std::vector<Bound> bounds = progress.bounds;
    std::ranges::sort(bounds, {},
                      [](const Bound& one) { return std::tie(one.validator, one.name); });
    Strings lines;
    for (Bound& bound : bounds) {
        bound.group = inputs.name;
        for (const Side& side : sides) {
            const Bound::End& end = bound.*side.end;
            if (end.is_reached) continue;
            lines.push_back("no test has " + bound.name + " at its " + side.name +
                            (end.stated.empty() ? "" : ", " + end.stated) +
                            (end.nearest.empty() ? "" : "; the nearest is " + end.nearest));
        }
        measurement.strength.bounds.push_back(bound);
    }
    measurement.unmet.insert(measurement.unmet.end(), progress.open.begin(), progress.open.end());
    if (lines.empty()) return;
    const auto validator =
        std::ranges::find(context_.problem.validators, bounds.front().validator,
                          [](const auto& one) { return escape_line(one.source.name); });
    measurement.flaws.push_back(
        {Severity::warning,
         "bound-unreached",
         {inputs.name,
          validator == context_.problem.validators.end() ? "" : validator->source.path},
         with_remedy(join(lines, "\n"),
                     "Add such tests, as 'judge harden' tries to, or narrow the validator")});
}

void BoundsCheck::report(Measurement& measurement) {
    Strings unfinished;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (groups_[group].is_unknown) {
            measurement.strength.not_reached.push_back("the bounds of " +
                                                       context_.inputs.groups()[group].name +
                                                       ": a validator passed its limits");
        } else if (groups_[group].tests_left.empty()) {
            report_group(group, measurement);
        } else {
            unfinished.push_back(context_.inputs.groups()[group].name);
        }
    }
    Strings& notes = measurement.strength.not_reached;
    if (!unfinished.empty()) {
        notes.push_back("the bounds of " + list_some(unfinished) + ": the time ran out");
    } else if (measurement.strength.bounds.empty() &&
               std::ranges::none_of(groups_, &Progress::is_unknown)) {
        notes.emplace_back(
            "bounds: no validator reports any. It takes named values, read with validator.hpp, "
            "testlib.h or BAPCtools' validation.h");
    }
}

}  // namespace judge::verify
