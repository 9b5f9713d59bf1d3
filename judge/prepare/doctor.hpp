// Tries out the host for `judge doctor`.
#pragma once

#include "grade/local_host.hpp"
#include "model/host_report.hpp"

namespace judge::prepare {

/// Unless `can_run`, its version is not asked for.
LanguageReport examine_language(const toolchain::Language& language, bool can_run,
                                grade::Context& context);

HostReport examine_host(grade::LocalHost& local);

}  // namespace judge::prepare
