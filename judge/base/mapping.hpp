// A file mapped into memory, which another process may write to or cut short at any time.
#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "base/fd.hpp"

namespace judge {

class Mapping {
public:
    /// What reading does once the file has been cut short. By itself it would raise SIGBUS.
    enum class IfCutShort { exit_with_error, read_zeros };

    Mapping(int fd, IfCutShort if_cut_short);
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();

    std::string_view view() const { return {start_, size_}; }
    int file() const { return file_.get(); }
    /// The file's `stamp_of` when it was mapped. Only with `read_zeros`.
    const std::string& stamp() const { return stamp_; }
    /// Whether all that has been read so far is what the file held then. Only with `read_zeros`.
    bool is_intact() const;

private:
    friend class MappingFaults;

    Fd file_;
    std::string stamp_;
    std::size_t size_;
    char* start_;
    std::atomic<bool> faulted_ = false;
};

}  // namespace judge
