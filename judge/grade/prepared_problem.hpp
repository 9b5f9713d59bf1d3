// A problem with its programs built, its tests on disk and its time limit known. Only the prepare
// layer makes one, and it never changes.
#pragma once

#include "grade/fingerprint.hpp"
#include "grade/pinned_files.hpp"
#include "model/problem.hpp"
#include "toolchain/compile/compiler.hpp"

namespace judge::prepare {
class Draft;
}

namespace judge::grade {

/// A built program, with the files of its folder for those who need them in a working folder.
struct Runnable : toolchain::Build {
    Runnable() = default;
    explicit Runnable(toolchain::Build build);

    exec::Files files;
    /// What was left out of it.
    Strings warnings;
};

/// The built forms of a problem's programs, in the problem's order.
struct JuryPrograms {
    std::vector<Runnable> checkers;
    std::vector<Runnable> of_task;
    std::optional<Runnable> scorer;
    /// Of the languages that they are in, whether or not this host could build them.
    Strings language_definitions;

    /// Changes when this host's builds of them do.
    std::string identity() const;
};

/// Why a problem cannot be graded. Every submission then gets JE.
struct Fault {
    Message message;
    /// The checker, interactor or scorer that could not be built, if that is the cause.
    std::string program_name;
    fs::path program_path;
    /// The problem itself is at fault, so no other host or try would do better.
    bool is_lasting = false;
};

/// Safe across threads. Its data files must be read through `files`.
class PreparedProblem : public Problem {
public:
    PreparedProblem(const PreparedProblem&) = delete;
    PreparedProblem& operator=(const PreparedProblem&) = delete;

    const JuryPrograms& programs() const { return *programs_; }
    const PinnedFiles& files() const { return *files_; }
    const Fingerprint& fingerprint() const { return fingerprint_; }
    const std::vector<Fault>& faults() const { return faults_; }
    /// Throws the first fault, if there is one, as a JudgeError.
    void require_sound() const;

private:
    friend class prepare::Draft;

    PreparedProblem(Problem problem, std::shared_ptr<const JuryPrograms> programs,
                    std::shared_ptr<const PinnedFiles> files, std::vector<Fault> faults);

    std::shared_ptr<const JuryPrograms> programs_;
    std::shared_ptr<const PinnedFiles> files_;
    std::vector<Fault> faults_;
    Fingerprint fingerprint_{*this};
};

using Prepared = std::shared_ptr<const PreparedProblem>;

}  // namespace judge::grade
