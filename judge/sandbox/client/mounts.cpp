#include "sandbox/client/mounts.hpp"

#include <algorithm>
#include <array>

namespace judge::sandbox {
namespace {

// Not all of /usr: people keep problems and sources in /usr/share and /usr/src.
constexpr std::array system_paths{"/bin",
                                  "/lib",
                                  "/lib64",
                                  "/usr/bin",
                                  "/usr/include",
                                  "/usr/lib",
                                  "/usr/lib64",
                                  "/usr/libexec",
                                  "/usr/local/bin",
                                  "/usr/local/lib",
                                  "/usr/local/include",
                                  "/etc/alternatives",
                                  "/etc/ld.so.cache"};

// Exposes a folder whole if it can, and otherwise entry by entry around what is hidden.
void expose(const fs::path& source, const fs::path& target, const std::vector<fs::path>& hidden,
            Mounts& mounts) {
    if (std::find(hidden.begin(), hidden.end(), source) != hidden.end()) return;
    const auto lies_inside = [&](const fs::path& secret) { return is_within(secret, source); };
    if (std::none_of(hidden.begin(), hidden.end(), lies_inside)) {
        mounts.entries.push_back({source, target});
        return;
    }
    for (const fs::directory_entry& entry : list_folder(source)) {
        const fs::path name = target / entry.path().filename();
        if (entry.is_symlink()) {
            mounts.entries.push_back({fs::read_symlink(entry), name, true});
        } else {
            expose(entry.path(), name, hidden, mounts);
        }
    }
}

}  // namespace

Mounts make_mounts(const std::vector<fs::path>& toolchain, const std::vector<fs::path>& hidden) {
    std::error_code missing;
    std::vector<fs::path> real_hidden;
    for (const fs::path& path : hidden) {
        const fs::path real = fs::canonical(path, missing);
        if (!missing) real_hidden.push_back(real);
    }

    std::vector<fs::path> wanted(system_paths.begin(), system_paths.end());
    wanted.insert(wanted.end(), toolchain.begin(), toolchain.end());
    std::sort(wanted.begin(), wanted.end());  // Folders come before their contents.
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());

    Mounts mounts;
    for (const fs::path& target : wanted) {
        // If a part of it is shown, it has been gone through entry by entry already.
        const auto covers = [&](const Mount& shown) {
            return is_within(target, shown.target) || is_within(shown.target, target);
        };
        if (std::any_of(mounts.entries.begin(), mounts.entries.end(), covers)) continue;
        const fs::path source = fs::canonical(target, missing);
        if (!missing) expose(source, target, real_hidden, mounts);
    }
    return mounts;
}

}  // namespace judge::sandbox
