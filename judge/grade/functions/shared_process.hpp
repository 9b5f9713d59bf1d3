// The process in which a submission's function is called, test after test.
//
// The driver reads one line of arguments from a FIFO, and reports the result through another.
// Loading the source and each call are laps, which the supervisor times and limits one by one. A
// call that ends the process fails, and the next one gets a new process.
#pragma once

#include "base/temp_folder.hpp"
#include "exec/fifo.hpp"
#include "grade/tasks/task.hpp"

namespace judge::grade {

/// For one thread. Starts nothing until the first call.
class SharedProcess {
public:
    SharedProcess() = default;
    SharedProcess(const SharedProcess&) = delete;
    SharedProcess& operator=(const SharedProcess&) = delete;
    ~SharedProcess();

    /// As if the call had been a run of its own, with the result as its output.
    Execution call(const CallsTask& task, const TestJob& job, std::string_view arguments);

private:
    void start(const CallsTask& task, const TestJob& job);
    Execution exchange(const TestJob& job, std::string_view request);
    /// False if the process has ended or must be ended first.
    bool await_end_of_report(const TestJob& job, std::string_view request, DriverReport& report);
    exec::Outcome stop();

    std::optional<TempFolder> folder_;
    std::optional<exec::Fifo> requests_;
    std::optional<exec::Fifo> reports_;
    std::unique_ptr<exec::Process> process_;
    std::string token_;
    bool has_compiled_ = false;
    bool has_said_too_much_ = false;
};

}  // namespace judge::grade
