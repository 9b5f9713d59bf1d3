#include "service/worker/reporter.hpp"

#include "base/log.hpp"

namespace judge::service {

std::jthread start_reporting(JobExecutor& executor, std::string worker_name, SendReport send) {
    const auto report_once = [&executor, name = std::move(worker_name), send = std::move(send)] {
        try {
            WorkerReport report = executor.report();
            report.name = name;
            executor.cancel(send(report));
        } catch (const std::exception& error) {
            log::debug(std::string("cannot report to the server: ") + error.what());
        }
    };
    report_once();
    return std::jthread([report_once](const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any never;
        std::unique_lock lock(mutex);
        while (!never.wait_for(lock, stop, std::chrono::milliseconds(250),
                               [&stop] { return stop.stop_requested(); }))
            report_once();
    });
}

}  // namespace judge::service
