// Gathers a Presentation within its bounds, and turns what cannot be read into warnings.
#pragma once

#include <functional>

#include "package/icpc/layout.hpp"
#include "package/presentation/presentation.hpp"

namespace judge::package {

/// A file to show, or a text that stands for one.
struct ShownFile {
    /// Its path in the package, or what else a warning calls it.
    std::string name;
    fs::path path;
    std::optional<Bytes> text;

    /// It has still to be generated.
    bool is_pending() const { return path.empty() && !text; }
};

struct SampleFiles {
    std::string name;
    std::optional<ShownFile> input;
    std::optional<ShownFile> answer;
    std::optional<ShownFile> interaction;
};

/// The Statement's format for a file's suffix, or nothing.
std::string statement_format(const fs::path& file);

class Presenter {
public:
    static constexpr std::uint64_t most_sample_bytes = mib;
    static constexpr std::uint64_t most_statement_bytes = 8 * mib;
    static constexpr std::uint64_t most_bytes_in_all = 16 * mib;

    explicit Presenter(const Problem& problem) : problem_(problem), layout_(problem) {}

    const Problem& problem() const { return problem_; }
    const IcpcLayout& layout() const { return layout_; }
    const std::vector<Statement>& statements() const { return result_.statements; }

    /// A file by its path in the package. Throws an InputError for a bad link.
    std::optional<ShownFile> find(const std::string& name) const;
    /// The names of a folder's entries, as people count. A bad link spoils none but itself.
    Strings list(const std::string& folder) const;

    /// Runs `action`, and says whether it came to its end. If not, warns that `what` is left out.
    bool attempt(const std::string& what, const std::function<void()>& action);
    void warn(const std::string& text);

    /// The first title that is not empty stays.
    void offer_title(std::string_view title);
    /// Does nothing if the package has no such file.
    void add_statement_file(const std::string& name, const std::string& language);
    void add_statement(const ShownFile& file, const std::string& language,
                       const std::string& format);
    void add_sample(const SampleFiles& files);

    /// Whether the test's own files are what contestants are shown.
    bool can_show(const Test& test) const;
    /// Its input and answer, whether or not they may be shown.
    SampleFiles files_of(const Test& test) const;
    /// Adds the tests that are samples, and warns of those that cannot be shown.
    void add_sample_tests();

    Presentation finish();

private:
    std::string as_in_package(const std::string& text) const;
    std::optional<Bytes> read(const ShownFile& file, std::uint64_t most_bytes,
                              const std::function<Bytes(const Bytes&)>& convert);
    Bytes statement_text(const Bytes& saved, const std::string& name, const std::string& format);
    void add_pdfs();

    const Problem& problem_;
    IcpcLayout layout_;
    Presentation result_;
    /// With their languages. They are read last, so that they cannot crowd out the samples.
    std::vector<std::pair<ShownFile, std::string>> pdfs_;
    bool source_has_solution_ = false;
    std::uint64_t bytes_left_ = most_bytes_in_all;
    std::size_t warnings_left_out_ = 0;
};

}  // namespace judge::package
