// What each worker last said of itself. A server that grades is its own one worker.
#pragma once

#include <map>
#include <mutex>

#include "base/units.hpp"
#include "model/json.hpp"
#include "model/json_value.hpp"

namespace judge::service {

struct Progress {
    std::size_t done = 0;
    /// 0 until the problem is prepared.
    std::size_t total = 0;
};

struct HostFault {
    /// A few words that anyone may read.
    std::string summary;
    std::string cause;
    /// Empty unless only this language is affected.
    std::string language;
    /// If not, only some jobs wait.
    bool stops_grading = true;
};

struct WorkerReport {
    std::string name;
    /// How many jobs it grades at a time.
    std::size_t slots = 0;
    /// From the code of each that it has to its version, which is empty unless it was asked for.
    std::map<std::string, std::string> languages;
    /// The problems that it is preparing.
    Strings preparing;
    std::vector<HostFault> faults;
    /// By the jobs' names.
    std::map<std::string, Progress> jobs;

    /// Those that it takes jobs in just now.
    Strings working_languages() const;
};

Json report_json(const WorkerReport& report);
/// Throws an InputError for any other JSON.
WorkerReport read_worker_report(const JsonValue& json);

/// Safe across threads.
class Workers {
public:
    void note(WorkerReport report);
    /// Those that have reported in the last few seconds.
    std::vector<WorkerReport> live();
    Progress progress_of(const std::string& job);
    /// The languages of every worker that has reported since the server started.
    std::map<std::string, std::string> languages_seen();

private:
    struct Heard {
        WorkerReport report;
        Clock::time_point at;
    };

    void forget_silent();

    std::mutex mutex_;
    std::map<std::string, Heard> by_name_;
    std::map<std::string, std::string> languages_;
};

}  // namespace judge::service
