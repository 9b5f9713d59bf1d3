#include "exec/sandbox_choice.hpp"

#include <algorithm>
#include <tuple>

namespace judge::exec {

std::optional<std::size_t> SandboxChoice::choose(std::span<const FreeSandbox> free,
                                                 bool wants_fork_server, std::size_t in_use) {
    const auto count = [free](auto test) {
        return static_cast<std::size_t>(std::ranges::count_if(free, test));
    };
    const bool replaces_server =
        wants_fork_server && count(&FreeSandbox::has_fork_server) >= most_idle_fork_servers;
    const auto rank = [wants_fork_server](const FreeSandbox& box) {
        // Under a fork server, another program needs no new root.
        const bool is_set_up = wants_fork_server ? box.has_wanted_fork_server : box.has_program;
        return std::tuple(is_set_up, box.is_prepared, box.has_role, box.has_program);
    };
    const auto best = [&](bool must_be_prepared) {
        std::optional<std::size_t> found;
        for (std::size_t index = 0; index < free.size(); ++index) {
            const FreeSandbox& box = free[index];
            if (box.has_other_role || (must_be_prepared && !box.is_prepared)) continue;
            if (!box.has_wanted_fork_server && box.has_fork_server != replaces_server) continue;
            if (!found || rank(box) > rank(free[*found])) found = index;
        }
        return found;
    };

    const auto chosen = best(false);
    if (!chosen || free[*chosen].is_prepared || ++waits_ < most_waits) return chosen;
    waits_ = 0;
    if (!cores_) cores_ = count_cores_();
    const std::size_t busy = in_use + free.size() - count(&FreeSandbox::is_prepared);
    return busy < *cores_ ? best(true) : chosen;
}

}  // namespace judge::exec
