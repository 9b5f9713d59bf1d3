#include "report/pass_at_k.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "model/json.hpp"
#include "report/phrases.hpp"

namespace judge::report {
namespace {

struct Estimate {
    /// For k from 1.
    std::vector<double> pass_at_k;
    std::size_t tasks = 0;
    /// Of all the tasks together.
    SampleCounts::Task total;
    std::size_t without_task = 0;
    Strings ungraded_tasks;
};

void add_counts(const SampleCounts::Task& more, SampleCounts::Task& total) {
    total.passed += more.passed;
    total.failed += more.failed;
    total.judge_errors += more.judge_errors;
    total.unusable += more.unusable;
}

Estimate estimate_over(const SampleCounts::Tasks& tasks) {
    Estimate estimate;
    std::vector<SampleCounts::Task> graded;
    std::size_t fewest = SIZE_MAX;
    for (auto [id, task] : tasks) {
        if (id.empty())
            estimate.without_task = std::exchange(task.passed, 0) + std::exchange(task.failed, 0);
        add_counts(task, estimate.total);
        if (task.passed + task.failed > 0) {
            graded.push_back(task);
            fewest = std::min(fewest, task.passed + task.failed);
        } else if (!id.empty() && task.judge_errors + task.unusable > 0) {
            estimate.ungraded_tasks.push_back(id);
        }
    }
    estimate.tasks = graded.size();
    if (!graded.empty()) estimate.pass_at_k.resize(fewest);
    for (const SampleCounts::Task& task : graded) {
        const auto own = estimate_pass_at_k(task.passed + task.failed, task.passed, fewest);
        std::ranges::transform(estimate.pass_at_k, own, estimate.pass_at_k.begin(), std::plus());
    }
    for (double& sum : estimate.pass_at_k) sum /= static_cast<double>(graded.size());
    return estimate;
}

Estimate estimate_for_all(const SampleCounts& counts) {
    SampleCounts::Tasks all;
    for (const auto& [author, tasks] : counts.by_author()) {
        for (const auto& [id, task] : tasks) add_counts(task, all[id]);
    }
    Estimate estimate = estimate_over(all);
    if (estimate.tasks > 0) return estimate;
    throw InputError(
        "--format pass-at-k",
        fmt::format("no task has a graded sample: {} JE, {} unusable, {} without a task",
                    estimate.total.judge_errors, estimate.total.unusable, estimate.without_task),
        "Give the results of a batch whose lines have 'task_id' or 'problem'");
}

std::string described(const Estimate& estimate) {
    const SampleCounts::Task& total = estimate.total;
    std::string text = fmt::format("{}, {}, {} passed\n", counted(estimate.tasks, "task"),
                                   counted(total.passed + total.failed, "sample"), total.passed);
    const std::size_t most = estimate.pass_at_k.size();
    for (std::size_t k = 1; k <= most; ++k) {
        const bool is_usual = k <= 10 || k == 20 || k == 25 || k == 50 || k % 100 == 0;
        if (is_usual || k == most)
            text +=
                fmt::format("{:<9} {:.4f}\n", fmt::format("pass@{}", k), estimate.pass_at_k[k - 1]);
    }
    for (const auto& [count, what] : {std::pair{total.judge_errors, "JE"},
                                      {total.unusable, "unusable"},
                                      {estimate.without_task, "without a task"}}) {
        if (count > 0) text += fmt::format("not counted: {} {}\n", count, what);
    }
    if (!estimate.ungraded_tasks.empty())
        text += "not counted, as none of their samples was graded: " +
                list_some(estimate.ungraded_tasks, 10) + "\n";
    return text;
}

Json estimate_json(const Estimate& estimate) {
    Json values = Json::object();
    for (const double value : estimate.pass_at_k) {
        // Appended, since adding by key would search all the others.
        auto& members = values.get_ref<Json::object_t&>();
        members.emplace_back(std::to_string(members.size() + 1), value);
    }
    return {{"pass_at_k", std::move(values)},
            {"tasks", estimate.tasks},
            {"samples", estimate.total.passed + estimate.total.failed},
            {"passed", estimate.total.passed},
            {"judge_errors", estimate.total.judge_errors},
            {"unusable", estimate.total.unusable},
            {"without_task", estimate.without_task},
            {"ungraded_tasks", estimate.ungraded_tasks}};
}

}  // namespace

std::vector<double> estimate_pass_at_k(std::size_t samples, std::size_t passed, std::size_t most) {
    std::vector<double> estimates;
    double all_fail = 1;
    for (std::size_t drawn = 0; drawn < most; ++drawn) {
        const std::size_t failures_left = samples - std::min(samples, passed + drawn);
        all_fail *= static_cast<double>(failures_left) / static_cast<double>(samples - drawn);
        estimates.push_back(1 - all_fail);
    }
    return estimates;
}

void SampleCounts::add(const Submission& submission, const std::string& key) {
    const Verdict& verdict = submission.verdict;
    const std::string problem = verdict.problem == inline_problem ? "" : verdict.problem;
    const std::string& id = submission.tags.task_id.empty() ? problem : submission.tags.task_id;
    Task& task = by_author_[submission.author][id];
    const bool has_passed =
        verdict.status == Status::ac && !falls_short(verdict.score, verdict.max_score);
    std::size_t* count = has_passed ? &task.passed : &task.failed;
    if (verdict.status == Status::je) count = &task.judge_errors;
    if (!submission.error.empty()) count = &task.unusable;
    ++*count;
    if (key.empty()) return;
    if (std::size_t* earlier = std::exchange(counted_in_[key], count)) --*earlier;
}

std::string pass_at_k_text(const SampleCounts& counts) {
    const Estimate all = estimate_for_all(counts);
    if (counts.by_author().size() == 1) return described(all);
    std::string text;
    for (const auto& [author, tasks] : counts.by_author())
        text +=
            (author.empty() ? "no author" : author) + ": " + described(estimate_over(tasks)) + "\n";
    return text + "all together: " + described(all);
}

std::string pass_at_k_json(const SampleCounts& counts) {
    Json json{{"schema", schema_version}, {"format", pass_at_k_format}};
    json.update(estimate_json(estimate_for_all(counts)));
    if (counts.by_author().size() == 1) return dump(json);
    for (const auto& [author, tasks] : counts.by_author())
        json["authors"][author] = estimate_json(estimate_over(tasks));
    return dump(json);
}

}  // namespace judge::report
