// Tries out the host for `judge doctor`.
#pragma once

#include "grade/workers.hpp"
#include "model/host_report.hpp"

namespace judge::prepare {

HostReport examine_host(grade::Context& context);

}  // namespace judge::prepare
