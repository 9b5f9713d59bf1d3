#include "batch/result_file.hpp"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/log.hpp"
#include "model/result_reading.hpp"

namespace judge::batch {
namespace {

struct Summary {
    std::string id;
    std::string fingerprint;
    Status status;
};

std::optional<Summary> summarise(const std::string& line) {
    try {
        const JsonValue json = JsonValue::parse(line, "", "");
        json["schema"].required();
        const JsonValue id = json["id"].required();
        return Summary{id.is_number() ? id.str() : id.text(), json["fingerprint"].text(),
                       json["error"] ? Status::skip : status_of(json["verdict"])};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

// A power cut can leave zeros where the bytes should be.
bool may_be_torn(std::string_view text) {
    constexpr std::string_view start = R"({"schema")";
    text = text.substr(0, text.find('\0'));
    return start.starts_with(text) || (text.starts_with(start) && text.find('\r') == text.npos);
}

}  // namespace

ResultFile::ResultFile(const fs::path& path) : path_(path) {
    open_and_lock();
    if (is_regular_) read_index();
}

void ResultFile::open_and_lock() {
    std::error_code ignored;
    is_regular_ = !fs::is_other(path_, ignored);
    if (path_.has_parent_path()) fs::create_directories(path_.parent_path(), ignored);
    while (true) {
        file_ = try_open_at(AT_FDCWD, path_, (is_regular_ ? O_RDWR : O_WRONLY) | O_CREAT | O_APPEND,
                            0666);
        if (!file_)
            throw InputError(path_.string(), errno_text(), "Give --out a file that you can write");
        if (!is_regular_) return;
        if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
            if (errno != EWOULDBLOCK) throw_errno("lock", path_.string());
            throw InputError(path_.string(), "another batch is writing to it",
                             "Wait for that one, or give another --out");
        }
        // The batch before may have put a new file in its place since we opened it.
        struct stat status{};
        checked(::fstat(file_.get(), &status), "examine", path_.string());
        if (status.st_nlink > 0) return;
    }
}

void ResultFile::read_index() {
    LineReader lines(file_.get());
    bool is_foreign = false;
    bool has_results = false;
    bool lacks_line_feed = false;
    while (const auto line = lines.next()) {
        const auto summary = summarise(line->text);
        if (!summary && !line->ended && may_be_torn(line->text)) {
            is_foreign = is_foreign || (!has_results && line->text.ends_with("]}") &&
                                        line->text.find(R"("id":)") == std::string::npos);
            break;
        }
        lacks_line_feed = !line->ended;
        const Span span{line->offset, line->bytes + (line->ended ? 0 : 1)};
        size_ += span.bytes;
        if (summary) {
            has_results = true;
            index_.put(summary->id, {span, summary->fingerprint, summary->status});
        } else if (!trim(line->text).empty() || line->is_too_long()) {
            is_foreign = true;
            index_.withdraw(span);
        }
    }
    if (is_foreign && !has_results)
        throw InputError(path_.string(), "holds something other than a batch's results",
                         "Give another --out, or remove the file. If an editor has changed its "
                         "encoding, save it as UTF-8 with LF line ends");
    if (lacks_line_feed) write_all(file_.get(), "\n");
    checked(::ftruncate(file_.get(), static_cast<off_t>(size_)), "mend", path_.string());
}

bool ResultFile::claim(const std::string& id) {
    const std::lock_guard lock(mutex_);
    return index_.claim(id);
}

std::optional<Status> ResultFile::find(const std::string& id, const std::string& fingerprint) {
    const std::lock_guard lock(mutex_);
    const ResultIndex::Line line = index_.find(id);
    if (fingerprint.empty() || line.fingerprint != fingerprint) return std::nullopt;
    return line.status;
}

void ResultFile::add(const std::string& id, const std::string& fingerprint,
                     const std::string& line) {
    if (find(id, fingerprint)) return;
    const std::lock_guard lock(mutex_);
    if (!file_) throw JudgeError(write_failure_);
    try {
        write_all(file_.get(), line + "\n");
    } catch (const JudgeError& error) {
        // Nothing may follow a torn line.
        if (is_regular_ && ::ftruncate(file_.get(), static_cast<off_t>(size_)) != 0)
            log::debug(errno_text());
        file_.close();
        write_failure_ =
            path_.string() + ": " + error.what() + ". Make room, and run the same command again";
        throw JudgeError(write_failure_);
    }
    const Span span{size_, line.size() + 1};
    size_ += span.bytes;
    index_.put(id, {span});
}

void ResultFile::withdraw_verdict(const std::string& id) {
    const std::lock_guard lock(mutex_);
    const ResultIndex::Line line = index_.find(id);
    if (!line.fingerprint.empty() && line.status != Status::skip) index_.withdraw(line.span);
}

void ResultFile::copy(ResultIndex::Fate fate, int target) {
    index_.for_each(fate, [&](Span span) {
        write_all(target, read_range(file_.get(), span.offset, span.bytes));
    });
    checked(::fdatasync(target), "save the results");
}

void ResultFile::rewrite() {
    const fs::path real = fs::canonical(path_);
    // One name serves every attempt, so a crash leaves no heap of drafts.
    const fs::path draft = real.parent_path() / ("." + real.filename().string() + ".draft");
    Fd target = open_path(draft, O_RDWR | O_CREAT | O_TRUNC | O_NOFOLLOW);
    try {
        checked(::flock(target.get(), LOCK_EX | LOCK_NB), "lock", draft.string());
        fs::permissions(draft, fs::status(real).permissions());
        copy(ResultIndex::Fate::kept, target.get());
        checked(::rename(draft.c_str(), real.c_str()), "replace", real.string());
    } catch (const JudgeError& error) {
        ::unlink(draft.c_str());
        throw JudgeError(path_.string() + ": " + error.what() +
                         ". Make room, and run the same command again");
    }
    file_ = std::move(target);
}

void ResultFile::finish() {
    if (!is_regular_) return;
    const auto [kept_bytes, withdrawn_lines] = index_.totals();
    if (withdrawn_lines > 0) {
        const fs::path beside = withdrawn_path(path_);
        copy(ResultIndex::Fate::withdrawn, open_path(beside, O_WRONLY | O_CREAT | O_APPEND).get());
        log::warning("moved " + std::to_string(withdrawn_lines) +
                     " of the earlier lines, which this batch has no use for, to " +
                     beside.string());
    }
    if (kept_bytes != size_) return rewrite();
    checked(::fdatasync(file_.get()), "save", path_.string());
}

}  // namespace judge::batch
