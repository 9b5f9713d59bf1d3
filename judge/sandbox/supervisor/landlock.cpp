#include "sandbox/supervisor/landlock.hpp"

#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/error.hpp"
#include "sandbox/paths.hpp"

namespace judge::sandbox {
namespace {

// Debian 12's headers stop at version 2 of the interface; landlock(7) gives the later values.
struct RulesetAttributes {
    std::uint64_t handled_files = 0;
    std::uint64_t handled_network = 0;
    std::uint64_t scoped = 0;
};
constexpr std::uint64_t first_rights = (1U << 13) - 1;
constexpr std::uint64_t refer_right = 1U << 13;
constexpr std::uint64_t truncate_right = 1U << 14;
constexpr std::uint64_t abstract_sockets_and_signals = 0x1 | 0x2;

constexpr std::uint64_t read_file_rights =
    LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t read_folder_rights = read_file_rights | LANDLOCK_ACCESS_FS_READ_DIR;

// Language runtimes size their heaps and thread pools by these.
constexpr std::array machine_facts{"/proc/cpuinfo", "/proc/meminfo", "/proc/stat",
                                   "/sys/devices/system/cpu"};

long interface_version() {
    return ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

class LandlockIsolation final : public HostFolderIsolation {
public:
    explicit LandlockIsolation(const fs::path& temp_folder) : HostFolderIsolation(temp_folder) {
        const long version = interface_version();
        attributes_.handled_files =
            first_rights | (version >= 2 ? refer_right : 0) | (version >= 3 ? truncate_right : 0);
        attributes_.scoped = landlock_scopes_signals() ? abstract_sockets_and_signals : 0;
    }

    void show(const Mounts& mounts) override {
        rules_.clear();
        for (const Mount& item : mounts.entries) {
            if (item.is_fifo) {
                rules_.push_back({open_path(item.source, O_PATH),
                                  LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE});
            } else if (!item.is_link) {
                allow_reading(item.source);
            }
        }
        for (const char* path : machine_facts) {
            if (::access(path, R_OK) == 0) allow_reading(path);
        }
        for (const char* device : harmless_devices) {
            std::uint64_t rights = LANDLOCK_ACCESS_FS_READ_FILE;
            if (std::string_view(device) != zero_device) rights |= LANDLOCK_ACCESS_FS_WRITE_FILE;
            rules_.push_back({open_path(device, O_PATH), rights});
        }
    }

    // The rules are made here because /proc/self is not known before the clone.
    const char* confine_child() const noexcept override {
        const Fd ruleset(static_cast<int>(
            ::syscall(SYS_landlock_create_ruleset, &attributes_, sizeof attributes_, 0)));
        const auto allow = [&ruleset](int path, std::uint64_t rights) {
            const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = path};
            return ::syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH,
                             &rule, 0) == 0;
        };
        const Fd own_entries(::open("/proc/self", O_PATH | O_CLOEXEC));
        const std::uint64_t devices = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;
        bool allowed = allow(scratch(), attributes_.handled_files & ~devices) &&
                       allow(own_entries.get(), read_folder_rights);
        for (const Rule& rule : rules_) allowed = allowed && allow(rule.path.get(), rule.rights);
        if (!allowed) return "make Landlock rules";
        if (::syscall(SYS_landlock_restrict_self, ruleset.get(), 0) != 0) return "enter Landlock";
        return nullptr;
    }

private:
    struct Rule {
        Fd path;
        std::uint64_t rights;
    };

    void allow_reading(const std::string& path) {
        const std::uint64_t rights = fs::is_directory(path) ? read_folder_rights : read_file_rights;
        rules_.push_back({open_path(path, O_PATH), rights});
    }

    RulesetAttributes attributes_;
    std::vector<Rule> rules_;
};

}  // namespace

std::string landlock_obstacle() {
    if (interface_version() < 0) return "cannot use Landlock: " + errno_text();
    const std::uint32_t action = SECCOMP_RET_KILL_PROCESS;
    if (::syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) != 0) {
        return "cannot use seccomp: " + errno_text();
    }
    return {};
}

bool landlock_scopes_signals() {
    return interface_version() >= 6;
}

std::unique_ptr<Isolation> make_landlock_isolation(const fs::path& temp_folder) {
    return std::make_unique<LandlockIsolation>(temp_folder);
}

}  // namespace judge::sandbox
