#include "sandbox/supervisor/isolation.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <set>

#include "base/error.hpp"
#include "sandbox/scratch.hpp"
#include "sandbox/supervisor/procfs.hpp"

namespace judge::sandbox {
namespace {

// Adds up a folder that a running program may be changing.
class Usage {
public:
    explicit Usage(int scratch) {
        struct stat status{};
        checked(::fstat(scratch, &status), "measure the scratch folder");
        device_ = status.st_dev;
        add_folder(scratch, 0);
    }

    // A deleted file takes room for as long as it is open.
    void add_deleted_files(pid_t process) {
        const Fd fds = try_open_at(AT_FDCWD, proc_path(process, "fd"), O_DIRECTORY);
        for (const std::string& name : try_list_names(fds)) {
            struct stat status{};
            if (::fstatat(fds.get(), name.c_str(), &status, 0) != 0) continue;
            if (status.st_nlink == 0 && status.st_dev == device_) add_file(status);
        }
    }

    std::uint64_t bytes() const { return uncountable_ ? too_many_files : bytes_; }

private:
    // Each level holds a descriptor.
    static constexpr int deepest = 512;

    void add_file(const struct stat& status) {
        if (!S_ISREG(status.st_mode) || !seen_.insert(status.st_ino).second) return;
        bytes_ += static_cast<std::uint64_t>(status.st_size);
    }

    void add_folder(int folder, int depth) {
        uncountable_ = uncountable_ || depth > deepest;
        const Strings names =
            try_list_names(try_open_as_owner(folder, ".", O_DIRECTORY), most_scratch_entries + 1);
        for (const std::string& name : names) {
            uncountable_ = uncountable_ || ++entries_ > most_scratch_entries;
            if (uncountable_) return;
            struct stat status{};
            if (::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
            add_file(status);
            if (!S_ISDIR(status.st_mode)) continue;
            const Fd child = try_open_at(folder, name, O_PATH | O_DIRECTORY | O_NOFOLLOW);
            if (child) add_folder(child.get(), depth + 1);
        }
    }

    dev_t device_ = 0;
    std::set<ino_t> seen_;
    std::uint64_t bytes_ = 0;
    std::uint64_t entries_ = 0;
    /// There is more than we can afford to count.
    bool uncountable_ = false;
};

}  // namespace

HostFolderIsolation::HostFolderIsolation(const fs::path& temp_folder)
    : parent_(temp_folder), scratch_path_(parent_.path() / "scratch") {
    reset();
}

std::uint64_t HostFolderIsolation::scratch_bytes(pid_t program) const {
    Usage usage(scratch());
    if (program == 0) return usage.bytes();
    for (const pid_t process : processes(program)) usage.add_deleted_files(process);
    return usage.bytes();
}

void HostFolderIsolation::reset() {
    remove_contents(parent_.fd());
    checked(::mkdir(scratch_path_.c_str(), 0700), "make", scratch_path_);
    scratch_ = open_path(scratch_path_, O_DIRECTORY);
}

std::vector<pid_t> HostFolderIsolation::processes(pid_t program) const {
    std::vector<pid_t> found = all_processes();
    std::erase_if(found, [program](pid_t process) { return ::getpgid(process) != program; });
    return found;
}

void HostFolderIsolation::kill_all(pid_t program) const {
    if (program <= 1) throw JudgeError("there is no process group to kill");
    ::kill(-program, SIGKILL);
    ::kill(program, SIGKILL);  // Unconfined, it may have left its group.
}

}  // namespace judge::sandbox
