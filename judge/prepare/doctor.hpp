// Tries out the host for `judge doctor`.
#pragma once

#include "grade/local_host.hpp"
#include "model/host_report.hpp"

namespace judge::prepare {

HostReport examine_host(grade::LocalHost& local);

}  // namespace judge::prepare
