// CMS's Communication: several processes of the submission talk with the jury's manager, each
// through two FIFOs of its own.
#pragma once

#include <span>

#include "model/source.hpp"
#include "model/tasks/traits.hpp"

namespace judge {

struct CommunicationTask {
    static constexpr TaskTraits traits{
        .name = "communication", .judged_by = "the manager", .has_model_outputs = false};
    static constexpr std::size_t most_processes = 64;

    Source manager;
    std::size_t processes = 1;
    /// A process has its FIFOs as its standard streams. Otherwise it is given their paths.
    bool standard_streams = false;
    /// Even a lone process is told its index.
    bool always_indexed = false;
    /// The manager's last argument is a file that it may write a log to.
    bool has_log = false;
    /// What the manager prints is an output for the checker, and not yet a judgement.
    bool output_is_checked = false;

    Strings settings() const {
        Strings words{"communication", std::to_string(processes)};
        for (const bool flag : {standard_streams, always_indexed, has_log, output_is_checked})
            words.emplace_back(flag ? "yes" : "no");
        return words;
    }
    std::span<Source> programs() { return {&manager, 1}; }
    std::span<const Source> programs() const { return {&manager, 1}; }
};

}  // namespace judge
