#include "authoring/stress/failing_input.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/saving.hpp"

namespace judge::authoring {
namespace {

bool is_part_of(const fs::path& folder, const Problem& problem) {
    std::error_code ignored;
    const fs::path real = fs::weakly_canonical(folder, ignored);
    return std::any_of(problem.folders.begin(), problem.folders.end(), [&](const fs::path& part) {
        const fs::path real_part = fs::canonical(part, ignored);
        return !real_part.empty() && is_within(real, real_part);
    });
}

}  // namespace

FailingInputFile::FailingInputFile(const fs::path& wanted, const Problem& problem) {
    std::error_code ignored;
    const bool is_folder = fs::is_directory(wanted, ignored);
    folder_ = is_folder ? wanted : wanted.parent_path();
    if (!is_folder) name_ = wanted.filename();

    const fs::path folder = folder_.empty() ? "." : folder_;
    const bool inside = is_part_of(folder, problem);
    const bool writable =
        fs::is_directory(folder, ignored) && ::access(folder.c_str(), W_OK | X_OK) == 0;
    if (writable && !inside) return;
    if (wanted.empty()) {
        folder_ = fs::temp_directory_path();
        if (!is_part_of(folder_, problem)) return;
    }
    throw InputError(wanted.empty() ? folder.string() : wanted.string(),
                     inside ? "is inside the problem, which stress never writes to"
                            : "is not in a folder that can be written to",
                     "Give --out another place");
}

fs::path FailingInputFile::save(const Bytes& input) const {
    const fs::path by_hash = "failing-" + sha256(input.view()).substr(0, 8) + ".in";
    const fs::path wanted = folder_ / (name_.empty() ? by_hash : name_);
    fs::path saved = save_without_replacing(wanted, input.view());
    if (saved != wanted)
        log::warning(wanted.string() + " holds something else, so the input is in " +
                     saved.string());
    return saved;
}

}  // namespace judge::authoring
