// Runs a submission's processes against a manager, so that the first cause decides and never a
// race.
//
// We hold both ends of every FIFO. Neither side sees the end of its input until the other has ended
// properly, or has closed the FIFO and lives on. So a failure on one side cannot make the other
// side fail, and each side's ending stands for itself:
//
// - A rejection is about what the processes wrote, which came before any crash. After a crash, the
//   others run on until all of them wait, so that the manager has had its chance.
// - A process that fails is at fault, even if the manager fails too.
// - A manager that fails alone is at fault, unless a process flooded it, kept it busy without end,
//   or ended without opening its FIFO.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

/// The manager, with the limits that CMS gives it.
check::Checker as_manager(const CommunicationTask& task, const PreparedProblem& problem,
                          Duration time_limit);

Execution run_managed(const CommunicationTask& task, const TestJob& job, const check::Case& data);

}  // namespace judge::grade
