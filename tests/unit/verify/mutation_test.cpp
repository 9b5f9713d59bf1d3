#include "support/catch.hpp"
#include "verify/strength/mutation/literals.hpp"
#include "verify/strength/mutation/schema.hpp"

namespace judge::verify {
namespace {

Strings mutated(const std::string& source, Dialect dialect) {
    Strings sources;
    for (const Mutant& mutant : find_mutants(source, dialect))
        sources.push_back(with_changes(source, {&mutant}));
    return sources;
}

std::string in_function(const std::string& code) {
    return "void f() { " + code + " }";
}

TEST_CASE("each mistake is made in C and C++") {
    const auto [code, wanted] = GENERATE(table<std::string, std::string>({
        {"long long s;", "int s;"},
        {"unsigned long long s;", "unsigned s;"},
        {"std::int64_t s;", "int s;"},
        {"vector<long long> v;", "vector<int> v;"},
        {"long double x;", "double x;"},
        {"s = (long long)a * b;", "s = (int)a * b;"},
        {"s = 1LL << k;", "s = 1 << k;"},
        {"int a[100005];", "int a[100000];"},
        {"int a[1000];", "int a[999];"},
        {"vector<int> a(n + 1);", "vector<int> a(n);"},
        {"if (a <= b) g();", "if (a < b) g();"},
        {"if (a > b) g();", "if (a >= b) g();"},
        {"for (i = k; i < n; ++i) g();", "for (i = k; i < n - 1; ++i) g();"},
        {"rep(i, k, n) g();", "rep(i, k, n - 1) g();"},
        {"int best = -1;", "int best = 0;"},
        {"int best = -INF;", "int best = 0;"},
        {"best = 1e18;", "best = 1000000000;"},
        {"x = std::min(x, y);", "x = std::max(x, y);"},
        {"x = std::max(0, y);", "x = (y);"},
        {"x = a * b % m[i].first;", "x = a * b;"},
        {"x = (a - b + MOD) % MOD;", "x = (a - b) % MOD;"},
        {"g(); x %= m;", "g(); ;"},
        {"while (g()) seen[v].clear();", "while (g()) ;"},
        {"if (g()) count = 0; else h();", "if (g()) ; else h();"},
        {"if (n == 1) return;", "if (0) return;"},
        {"if (a && b[i] != c) g();", "if (a) g();"},
        {"if (a.empty() || b) g();", "if (b) g();"},
    }));
    const Strings sources = mutated(in_function(code), Dialect::c);
    CAPTURE(sources, wanted);
    CHECK(has(sources, in_function(wanted)));
}

TEST_CASE("each mistake is made in Python") {
    const auto [code, wanted] = GENERATE(table<std::string, std::string>({
        {"for i in range(n): f()", "for i in range(n - 1): f()"},
        {"for i in range(n): f()", "for i in range(1, n): f()"},
        {"for i in range(a, n + 1): f()", "for i in range(a, n): f()"},
        {"best = float('inf')", "best = 10**9"},
        {"x = max(a)", "x = min(a)"},
        {"x = a % (10**9 + 7)", "x = a"},
        {"if x:\n    run = 0\n", "if x:\n    pass\n"},
        {"if a and not b:\n    f()", "if False:\n    f()"},
        {"x = a if b < c else d", "x = a if False else d"},
        {"x = abs(y)", "x = (y)"},
    }));
    const Strings sources = mutated(code, Dialect::python);
    CAPTURE(sources, wanted);
    CHECK(has(sources, wanted));
}

TEST_CASE("strings, comments, templates, includes and assertions are left alone") {
    const std::string c =
        GENERATE(as<std::string>(), "#include <a/b>\n#if X < 300\n#endif",
                 "// a < b + 1 \\\n x = 0;", "/* min(a, b)\n < */",
                 in_function("g(\"a < b \\\" + 1\", '<', '\\'', R\"x(a )\" < b)x\");"),
                 in_function("map<int, vector<pair<A, B>>> m; g<A>(m);"),
                 in_function("assert(a <= 1000);"), "bool operator<(A&& other);");
    CAPTURE(c);
    CHECK(mutated(c, Dialect::c).empty());

    const std::string python =
        GENERATE(as<std::string>(), "# a < b", "f('a < b', \"%d\" % x)", "'''x = 0\n ' a < b'''",
                 "f(f'{a + 1}', rb'\\' <')", "assert a < b");
    CHECK(mutated(python, Dialect::python).empty());
}

TEST_CASE("a table of constants has no mutants") {
    CHECK(mutated("int a[] = {" + join(Strings(5000, "1000"), ", ") + "};", Dialect::c).empty());
}

TEST_CASE("an alias is narrowed first, and then each of its uses") {
    const std::string alias =
        GENERATE("typedef long long ll;\n", "using ll = long long;\n", "#define ll long long\n");
    const Strings sources =
        mutated(in_function("g(x < y);") + "\n" + alias + "ll a; ll b;", Dialect::c);
    REQUIRE(sources.size() == 4);
    CHECK(sources[0].find("long") == std::string::npos);
    CHECK(sources[1].ends_with("int a; ll b;"));
    CHECK(sources[2].ends_with("ll a; int b;"));
}

TEST_CASE("a schema switches whole expressions, and keeps the numbers of the lines") {
    const std::string source =
        "#include <x>\n#ifdef A\nint g;\n#endif\nconst int N = 500;\n"
        "void f() {\n  if (p) cout << a + 1 // why\n   << b;\n}\n";
    const std::vector<Mutant> mutants = find_mutants(source, Dialect::c);
    REQUIRE(mutants.size() == 3);
    CHECK_FALSE(mutants[0].role);
    const std::string schema = schema_of(source, mutants, {1, 2});
    CHECK(schema.starts_with("#include <x>\n\nstatic char judge_on[3];"));
    CHECK(
        schema.ends_with("#line 2\n#ifdef A\nint g;\n#endif\nconst int N = 500;\nvoid f() {\n"
                         "  if ( (judge_on[1] ? !!(0 ) : !!(p)))  (judge_on[2] ? (cout << a << b ) "
                         ": (cout << a + 1 // why\n"
                         "   << b));\n}\n"));
    CHECK(schema_setting({0, 2}, 4) == "JUDGE_MUTANTS=1010");
}

TEST_CASE("the numbers that a validator spells out are found") {
    CHECK(numbers_in("Int(1, 2e5); #define N 1'000\nre.match('a{3,40}'); 5 * 10**8; 1LL << 4") ==
          std::set<long double>{1, 3, 5, 16, 40, 1000, 2e5, 1e8, 5e8});
}

}  // namespace
}  // namespace judge::verify
