#include "toolchain/jvm/classes.hpp"

#include <algorithm>

#include "toolchain/jvm/tokens.hpp"

namespace judge::toolchain {
namespace {

// No class file can have a longer name.
constexpr std::size_t longest_name = 249;
constexpr std::size_t most_classes = 10000;

// The class that holds a Kotlin file's functions: a-b.kt gives A_bKt, and 1.kt gives _1Kt.
std::string kotlin_file_class(std::string stem) {
    for (char& byte : stem) {
        if (byte == '$' || !JvmTokens::is_word({&byte, 1})) byte = '_';
    }
    if (stem.empty() || is_digit(stem.front())) stem.insert(0, "_");
    if (stem[0] >= 'a' && stem[0] <= 'z') stem[0] = static_cast<char>(stem[0] - 'a' + 'A');
    return stem + "Kt";
}

class Outline {
public:
    Outline(const SourceFile& file, Classes dialect)
        : tokens_(file.contents.view(), dialect),
          kotlin_(dialect == Classes::kotlin),
          file_class_(fs::path(file.name).stem()) {
        if (kotlin_) file_class_ = kotlin_file_class(file_class_);
        std::string_view previous;
        for (auto token = tokens_.next(); !token.empty(); token = tokens_.next()) {
            read(previous, token);
            previous = token;
        }
    }

    JvmClasses result() const {
        JvmClasses found{.public_type = public_type_, .has_main = !mains_.empty()};
        Strings all = types_;
        // A `main` outside any class is in one named after the file.
        const bool starts_there = has(mains_, file_class_) || has(lesser_mains_, file_class_);
        if (kotlin_ || all.empty() || (starts_there && !has(all, file_class_))) {
            all.insert(all.begin(), file_class_);
        }
        for (const std::string& name : all) found.all.push_back(package_ + name);

        const Strings& able = found.has_main ? mains_ : lesser_mains_.empty() ? all : lesser_mains_;
        const Strings usual{public_type_, file_class_, "Main"};
        const auto best = std::find_first_of(usual.begin(), usual.end(), able.begin(), able.end());
        found.start = package_ + (best != usual.end() ? *best : able.front());
        return found;
    }

private:
    struct Scope {
        std::string type;
        std::size_t depth;
    };

    void read(std::string_view previous, std::string_view token) {
        if (token == "(") {
            skip_brackets();
        } else if (token == "{" || token == "}" || token == ";") {
            end_declaration(token);
        } else if (token == "public") {
            is_public_ = true;
        } else if (token == (kotlin_ ? "JvmStatic" : "static")) {
            is_static_ = true;
        } else if (token == "package" && depth_ == 0 && package_.empty()) {
            read_package();
        } else if (kotlin_ && token == "JvmName" && depth_ == 0 && in_header_) {
            read_file_class();
        } else if (token == "main" && previous == (kotlin_ ? "fun" : "void")) {
            read_main();
        } else if (kotlin_ && (token == "fun" || token == "val" || token == "var")) {
            opening_.clear();  // The class before this one had no body.
            in_header_ = false;
        } else if (kotlin_ && token == "object" && previous == "companion" && !scopes_.empty()) {
            opening_ = scopes_.back().type;
        } else if (declares_type(token) && previous != "." && previous != ":") {
            read_type();
        } else if (token == "@" && tokens_.peek() != "file") {
            in_header_ = in_header_ && tokens_.peek() == "[";
        }
    }

    bool declares_type(std::string_view token) const {
        if (token == "class" || token == "interface") return true;
        return kotlin_ ? token == "object" : token == "enum" || token == "record";
    }
    bool among_members() const { return depth_ == (scopes_.empty() ? 0 : scopes_.back().depth); }

    // Gives whether they hold the word String.
    bool skip_brackets() {
        bool has_string = false;
        for (std::size_t depth = 1; depth > 0;) {
            const std::string_view token = tokens_.next();
            if (token.empty()) break;
            if (token == "(") ++depth;
            if (token == ")") --depth;
            has_string = has_string || token == "String";
        }
        return has_string;
    }

    void end_declaration(std::string_view mark) {
        if (mark == "{") {
            ++depth_;
            if (!opening_.empty()) scopes_.push_back({opening_, depth_});
        } else if (mark == "}" && depth_ > 0) {
            if (among_members()) scopes_.pop_back();
            --depth_;
        }
        opening_.clear();
        is_public_ = is_static_ = false;
    }

    void read_package() {
        while (JvmTokens::is_word(tokens_.peek())) {
            package_ += std::string(tokens_.next()) + ".";
            if (tokens_.peek() != ".") break;
            tokens_.next();
        }
        if (package_.size() > 4 * longest_name) package_.clear();
    }

    void read_file_class() {
        JvmTokens ahead = tokens_;
        if (ahead.next() != "(") return;
        const std::string_view literal = ahead.next();
        if (literal.size() < 3 || literal.size() > longest_name) return;
        const std::string_view name = literal.substr(1, literal.size() - 2);
        if (JvmTokens::is_word(name)) file_class_ = name;
    }

    void read_type() {
        if (!among_members() || !JvmTokens::is_word(tokens_.peek())) return;
        const std::string name =
            (scopes_.empty() ? "" : scopes_.back().type + "$") + std::string(tokens_.next());
        if (name.size() > longest_name || types_.size() >= most_classes) return;
        if (!kotlin_ && depth_ == 0 && is_public_ && public_type_.empty()) public_type_ = name;
        types_.push_back(name);
        opening_ = name;
    }

    void read_main() {
        if (!among_members() || tokens_.peek() != "(") return;
        tokens_.next();
        const bool takes_strings = skip_brackets();
        const bool usual = (kotlin_ && depth_ == 0) || (is_static_ && takes_strings);
        Strings& list = usual ? mains_ : lesser_mains_;
        if (list.size() >= most_classes) return;
        list.push_back(scopes_.empty() ? file_class_ : scopes_.back().type);
    }

    JvmTokens tokens_;
    bool kotlin_;
    std::string file_class_;
    /// With its last dot.
    std::string package_;
    std::string public_type_;
    Strings types_;
    Strings mains_;
    /// Without `static` or the arguments, which only newer Javas run.
    Strings lesser_mains_;

    std::vector<Scope> scopes_;
    std::size_t depth_ = 0;
    /// The type whose body the next brace opens.
    std::string opening_;
    /// Whether an annotation here would be the file's own.
    bool in_header_ = true;
    bool is_public_ = false;
    bool is_static_ = false;
};

}  // namespace

JvmClasses find_classes(const SourceFile& file, Classes dialect) {
    return Outline(file, dialect).result();
}

}  // namespace judge::toolchain
