#include "grade/local_host.hpp"

#include "sandbox/host/systemd_scope.hpp"

namespace judge::grade {

LocalHost::LocalHost(const HostOptions& options)
    : cache(cache::Cache::from_environment()),
      runner(cache.temp_folder(), options.unsafe_no_sandbox),
      context(cache, runner, options.jobs, toolchain::find_user_table()) {}

std::unique_ptr<LocalHost> start_local_host(const HostOptions& options) {
    auto local = std::make_unique<LocalHost>(options);
    if (local->runner.host().cgroup_home().needs_delegation()) sandbox::restart_in_systemd_scope();
    return local;
}

}  // namespace judge::grade
