// Builds a Judge0 submission under the names and with the flags that Judge0 would use.
#pragma once

#include "model/json_value.hpp"
#include "service/judge0/languages.hpp"

namespace judge::service::judge0 {

/// The words that Bash would make of a line of options, once Judge0 has dropped `$&;<>|` and the
/// backquote. A pattern stands for the `files` that it fits. Nothing if a quote stays open.
std::optional<Strings> words_of(std::string line, const std::vector<SourceFile>& files);

/// A script with the folders of Judge0's own toolchains dropped, so that this host's are found.
std::string with_toolchains_on_path(std::string_view script);

class Program {
public:
    Program(const std::string& source, const JsonValue& attributes,
            const std::vector<fs::path>& hidden, grade::Context& context);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    bool is_built() const { return build_.result.ok; }
    std::string compiler_output() const;
    bool is_shell_script() const { return row_.language == "bash"; }
    /// Without limits or input.
    exec::Command command(const std::string& arguments) const;

private:
    const LanguageRow& row_;
    std::vector<SourceFile> files_;
    toolchain::Language language_;
    toolchain::Build build_;
};

}  // namespace judge::service::judge0
