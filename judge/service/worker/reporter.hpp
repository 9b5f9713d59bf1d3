// Tells the server what a worker is doing, and stops the jobs that the server no longer wants.
#pragma once

#include <thread>

#include "service/worker/job_executor.hpp"

namespace judge::service {

/// Takes a report, and gives the names of those of its jobs that are unwanted. It may throw.
using SendReport = std::function<Strings(const WorkerReport&)>;

/// Reports once before it returns, and then until the thread is dropped.
std::jthread start_reporting(JobExecutor& executor, std::string worker_name, SendReport send);

}  // namespace judge::service
