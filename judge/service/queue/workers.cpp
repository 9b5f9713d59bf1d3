#include "service/queue/workers.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace judge::service {

Strings WorkerReport::working_languages() const {
    Strings codes;
    for (const auto& language : languages) {
        const auto stops_it = [&language](const HostFault& fault) {
            return fault.stops_grading &&
                   (fault.language.empty() || fault.language == language.first);
        };
        if (std::ranges::none_of(faults, stops_it)) codes.push_back(language.first);
    }
    return codes;
}

Json report_json(const WorkerReport& report) {
    Json json{{"name", report.name},           {"slots", report.slots},
              {"languages", report.languages}, {"preparing", report.preparing},
              {"faults", Json::array()},       {"jobs", Json::object()}};
    for (const HostFault& fault : report.faults) {
        json["faults"].push_back({{"summary", fault.summary},
                                  {"cause", fault.cause},
                                  {"language", fault.language},
                                  {"stops_grading", fault.stops_grading}});
    }
    for (const auto& [name, progress] : report.jobs)
        json["jobs"][name] = {{"done", progress.done}, {"total", progress.total}};
    return json;
}

WorkerReport read_worker_report(const JsonValue& json) {
    WorkerReport report{json["name"].required().line(), json["slots"].count()};
    for (const std::string& code : json["languages"].keys())
        report.languages[code] = json["languages"][code].line();
    for (const JsonValue& problem : json["preparing"].items())
        report.preparing.push_back(problem.text());
    for (const JsonValue& fault : json["faults"].items()) {
        report.faults.push_back({fault["summary"].line(), fault["cause"].text(),
                                 fault["language"].line(),
                                 fault["stops_grading"].flag().value_or(true)});
    }
    for (const std::string& name : json["jobs"].keys())
        report.jobs[name] = {json["jobs"][name]["done"].count(),
                             json["jobs"][name]["total"].count()};
    return report;
}

void Workers::forget_silent() {
    std::erase_if(by_name_,
                  [](const auto& item) { return since(item.second.at) > std::chrono::seconds(5); });
}

void Workers::note(WorkerReport report) {
    const std::lock_guard lock(mutex_);
    for (const auto& [code, version] : report.languages) {
        if (std::string& known = languages_[code]; !version.empty()) known = version;
    }
    const std::string name = report.name;
    by_name_[name] = {std::move(report), Clock::now()};
}

std::vector<WorkerReport> Workers::live() {
    const std::lock_guard lock(mutex_);
    forget_silent();
    std::vector<WorkerReport> reports;
    reports.reserve(by_name_.size());
    for (const auto& [name, heard] : by_name_) reports.push_back(heard.report);
    return reports;
}

Progress Workers::progress_of(const std::string& job) {
    const std::lock_guard lock(mutex_);
    forget_silent();
    for (const auto& [name, heard] : by_name_) {
        if (heard.report.jobs.contains(job)) return heard.report.jobs.at(job);
    }
    return {};
}

std::map<std::string, std::string> Workers::languages_seen() {
    const std::lock_guard lock(mutex_);
    return languages_;
}

}  // namespace judge::service
