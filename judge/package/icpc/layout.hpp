// Where the parts of an ICPC package are. In the split layout, `problems/ID` has its solvers,
// checker and tests in `solvers/ID`, `checkers/ID` and `testdata/ID`.
#pragma once

#include "package/tree.hpp"

namespace judge::package {

class IcpcLayout {
public:
    /// Links may also lead to `linked`.
    explicit IcpcLayout(const fs::path& root, const std::vector<fs::path>& linked = {});
    /// The layout that a problem was read from, with files of any name.
    explicit IcpcLayout(const Problem& problem);

    const Tree& tree() const { return tree_; }
    const fs::path& root() const { return root_; }
    /// Every folder that the package reaches into.
    const std::vector<fs::path>& folders() const { return folders_; }
    /// The root, and in the split layout this problem's other folders.
    std::vector<fs::path> own_folders() const;

    /// A file or folder by the format's name for it, wherever this layout keeps it.
    std::optional<fs::path> part(const std::string& name) const;
    /// Where a file of the data, such as `secret/1.in`, is or would be.
    fs::path place_of_test(const std::string& name) const;
    /// The repository's own `checkers/lib`, if it has one.
    std::optional<fs::path> library() const;

private:
    fs::path root_;
    /// The folder above `problems`; empty for a package that stands alone.
    fs::path repository_;
    std::vector<fs::path> folders_;
    Tree tree_;
};

/// Whether grading reads the file or folder of this name at the top of a package.
bool is_read_for_grading(const std::string& name);

}  // namespace judge::package
