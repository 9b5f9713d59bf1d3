#include "base/mapping.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/stamp.hpp"

namespace judge {

/// Handles SIGBUS. The signal comes to the thread that read the page, which never holds the mutex.
class MappingFaults {
public:
    static MappingFaults& instance() {
        static auto* const faults = new MappingFaults;  // Mappings can outlive static objects.
        return *faults;
    }

    void add(Mapping& mapping) {
        const std::lock_guard lock(mutex_);
        reading_zeros_.insert(&mapping);
    }

    void remove(Mapping& mapping) {
        const std::lock_guard lock(mutex_);
        reading_zeros_.erase(&mapping);
    }

private:
    MappingFaults() {
        struct sigaction action{};
        action.sa_sigaction = on_fault;
        action.sa_flags = SA_SIGINFO;
        checked(::sigaction(SIGBUS, &action, nullptr), "handle SIGBUS");
    }

    static void on_fault(int signal, siginfo_t* fault, void* /*context*/) {
        if (fault->si_code != BUS_ADRERR) {
            std::signal(signal, SIG_DFL);
            std::raise(signal);
        } else if (!instance().replace_with_zeros(static_cast<const char*>(fault->si_addr))) {
            constexpr std::string_view message =
                "judge: error: a file was cut short while it was read. Run the command again.\n";
            constexpr int judge_error = 3;
            std::ignore = ::write(STDERR_FILENO, message.data(), message.size());
            ::_exit(judge_error);
        }
    }

    bool replace_with_zeros(const char* address) {
        const std::lock_guard lock(mutex_);
        for (Mapping* mapping : reading_zeros_) {
            if (address < mapping->start_ || address >= mapping->start_ + mapping->size_) continue;
            mapping->faulted_ = true;
            return ::mmap(mapping->start_, mapping->size_, PROT_READ,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED;
        }
        return false;
    }

    std::mutex mutex_;
    std::set<Mapping*> reading_zeros_;
};

Mapping::Mapping(int fd, IfCutShort if_cut_short)
    : file_(checked(::fcntl(fd, F_DUPFD_CLOEXEC, 0), "keep a file open")),
      stamp_(if_cut_short == IfCutShort::read_zeros ? settled_stamp_of(fd) : ""),
      size_(std::max<std::size_t>(file_size(fd), 1)),
      start_(static_cast<char*>(::mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, fd, 0))) {
    if (start_ == MAP_FAILED) throw_errno("map a file");
    MappingFaults& faults = MappingFaults::instance();
    if (!stamp_.empty()) faults.add(*this);
}

Mapping::~Mapping() {
    if (!stamp_.empty()) MappingFaults::instance().remove(*this);
    ::munmap(start_, size_);
}

bool Mapping::is_intact() const {
    return !faulted_ && stamp_of(file_.get()) == stamp_;
}

}  // namespace judge
