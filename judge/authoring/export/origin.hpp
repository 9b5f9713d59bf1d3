// What a problem holds for people, such as credits and statements, which a Problem leaves out.
#pragma once

#include "base/yaml.hpp"
#include "model/problem.hpp"
#include "package/icpc/layout.hpp"

namespace judge::authoring {

class Origin {
public:
    explicit Origin(const Problem& problem);

    /// Its `problem.yaml`. Empty unless it is an ICPC package.
    const Yaml& manifest() const { return manifest_; }
    /// A file or folder by its path in the package, in any letter case.
    std::optional<fs::path> part(const std::string& name) const { return layout_.part(name); }
    /// The files below a folder of the package, if it has that folder.
    std::vector<package::TreeEntry> files_in(const std::string& folder) const;

private:
    package::IcpcLayout layout_;
    Yaml manifest_;
};

}  // namespace judge::authoring
