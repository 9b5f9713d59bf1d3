#include "sandbox/host/host.hpp"

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"

namespace judge::sandbox {

Host::Host(fs::path temp_folder, bool unsafe_no_sandbox)
    : temp_folder_(std::move(temp_folder)), unsafe_no_sandbox_(unsafe_no_sandbox) {}

Setup Host::make_setup() const {
    return {.strongest = unsafe_no_sandbox_ ? Confinement::none : Confinement::namespaces,
            .accounting = cgroup_home_.accounting(),
            .cgroup_parents = cgroup_home_.parents(),
            .cgroup_prefix = random_name() + "-",
            .temp_folder = temp_folder_};
}

void Host::approve(const Ready& ready) {
    if (ready.confinement == Confinement::none && !unsafe_no_sandbox_) {
        throw InputError("this host offers no sandbox",
                         ready.namespaces_obstacle + "; " + ready.landlock_obstacle,
                         "Run 'judge doctor' for remedies, or pass --unsafe-no-sandbox to run "
                         "programs that you trust with all of your own rights");
    }
    const std::lock_guard lock(mutex_);
    if (!first_) {
        first_ = ready;
        log::debug(std::string("sandbox: ") + name_of(ready.confinement) +
                   ", resources: " + name_of(ready.accounting));
    }
    if (ready.confinement != first_->confinement || ready.accounting != first_->accounting) {
        throw JudgeError("the host stopped offering the isolation that grading began with: " +
                         ready.namespaces_obstacle + first_->namespaces_obstacle +
                         ready.cgroup_obstacle + first_->cgroup_obstacle);
    }
}

}  // namespace judge::sandbox
